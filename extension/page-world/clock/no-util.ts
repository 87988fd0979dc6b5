/** Stands for Node's `util`, which @sinonjs/fake-timers asks for in a page that has a global named `process`. */
export const promisify = undefined
