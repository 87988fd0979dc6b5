import type { ReactNode } from 'react'
import { AfterSale } from './after-sale.tsx'
import { useList } from './api.ts'
import { totalOf, type CartLine, type Order, type Product } from './model.ts'

type Submit = (fields: Record<string, FormDataEntryValue>) => void

function Form({ name, onSubmit, children }: { name: string; onSubmit: Submit; children: ReactNode }): ReactNode {
  return (
    <form
      aria-label={name}
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit(Object.fromEntries(new FormData(event.currentTarget)))
      }}
    >
      {children}
    </form>
  )
}

export function SignIn({ onSubmit }: { onSubmit: Submit }): ReactNode {
  return (
    <>
      <h1>Sign in</h1>
      <Form name="Sign in" onSubmit={onSubmit}>
        <label>
          Email <input name="email" type="email" required />
        </label>
        <label>
          Password <input name="password" type="password" required />
        </label>
        <button>Sign in</button>
      </Form>
    </>
  )
}

export function Products({ onAdd }: { onAdd: (id: string) => void }): ReactNode {
  return (
    <>
      <h1>Products</h1>
      <ul>
        {useList<Product>('products')?.map(({ id, name, price }) => (
          <li key={id}>
            <h2>{name}</h2>
            <span>€{price}</span>
            <button onClick={() => onAdd(id)}>Add to cart</button>
          </li>
        ))}
      </ul>
    </>
  )
}

export function Cart(props: { lines: CartLine[]; onRemove: (line: CartLine) => void; onOrder: Submit }): ReactNode {
  const { lines, onRemove, onOrder } = props
  return (
    <>
      <h1>Cart</h1>
      <table>
        <tbody>
          {lines.map((line) => (
            <tr key={line.id}>
              <th scope="row">{line.name}</th>
              <td>× {line.quantity}</td>
              <td>
                <button onClick={() => onRemove(line)}>Remove</button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p data-testid="total">{lines.length === 0 ? 'Your cart is empty' : `Total: €${totalOf(lines)}`}</p>
      <Form name="Checkout" onSubmit={onOrder}>
        <label>
          Delivery{' '}
          <select name="delivery">
            <option value="standard">Standard</option>
            <option value="express">Express</option>
          </select>
        </label>
        <label>
          <input name="giftWrap" type="checkbox" /> Gift wrap
        </label>
        <button disabled={lines.length === 0}>Order</button>
      </Form>
    </>
  )
}

export function Orders({ only }: { only?: number }): ReactNode {
  const orders = useList<Order>('orders')?.filter((order) => only === undefined || order.id === only)
  return (
    orders && (
      <>
        <h1>{only === undefined ? 'Orders' : orders.length > 0 ? `Order ${only} placed` : 'No such order'}</h1>
        <ul>
          {orders.map(({ id, lines, delivery, giftWrap, total }) => (
            <li key={id}>
              {lines.map((line) => line.name).join(', ')}: €{total}, {delivery} delivery{giftWrap && ', gift wrapped'}
            </li>
          ))}
        </ul>
        {only === undefined ? (
          <a href="/shop/api/orders.csv">Export as CSV</a>
        ) : (
          orders[0] && <AfterSale order={orders[0]} />
        )}
      </>
    )
  )
}
