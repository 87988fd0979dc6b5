export interface Product {
  id: string
  name: string
  price: number
}

export interface CartLine extends Product {
  quantity: number
}

export interface Order {
  id: number
  lines: CartLine[]
  delivery: string
  giftWrap: boolean
  total: number
}

export interface Account {
  name: string
  cart: CartLine[]
}

export function totalOf(lines: CartLine[]): number {
  return lines.reduce((sum, line) => sum + line.price * line.quantity, 0)
}
