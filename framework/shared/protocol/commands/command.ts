import * as z from 'zod/mini'

export interface Command<Params, Result> {
  params: z.ZodMiniType<Params>
  /** Never set: it only carries the type. */
  result?: Result
}

export type ParamsOf<C> = C extends Command<infer Params, unknown> ? Params : never
export type ResultOf<C> = C extends Command<unknown, infer Result> ? Result : never

/** Declares a command: `command<Result>()({ field: schema })`. */
export function command<Result = void>(): <Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
) => Command<z.infer<z.ZodMiniObject<Shape>>, Result> {
  return (shape) => ({ params: z.object(shape) })
}

/** For data that a client has built from our own types, and that only its own tab will read. */
export function typed<T>(): z.ZodMiniType<T> {
  return z.custom<T>((value) => typeof value === 'object' && value !== null)
}

export const pointSchema = z.object({ x: z.number(), y: z.number() })
export const sizeSchema = z.object({ width: z.int().check(z.positive()), height: z.int().check(z.positive()) })
