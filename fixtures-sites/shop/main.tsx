import { useEffect, useState, type ReactNode } from 'react'
import { createRoot } from 'react-dom/client'
import { api } from './api.ts'
import type { Account, Order } from './model.ts'
import { Cart, Orders, Products, SignIn } from './views.tsx'

const currentPath = (): string => location.pathname.replace(/^\/shop\/?/, '')

function Shop({ first }: { first: Account | undefined }): ReactNode {
  const [account, setAccount] = useState(first)
  const [path, setPath] = useState(currentPath)
  const [error, setError] = useState('')
  useEffect(() => addEventListener('popstate', () => setPath(currentPath())), [])

  function go(to: string): void {
    history.pushState(null, '', `/shop/${to}`)
    setPath(to)
  }

  function attempt(work: Promise<unknown>): void {
    setError('')
    work.catch((cause: Error) => setError(cause.message))
  }

  const link = (to: string, label: string): ReactNode => (
    <a
      href={`/shop/${to}`}
      onClick={(event) => {
        event.preventDefault()
        go(to)
      }}
    >
      {label}
    </a>
  )
  const changeCart = (id: string, change: number): void =>
    attempt(api<Account>('POST', 'cart', { id, change }).then(setAccount))

  function view(): ReactNode {
    if (!account)
      return <SignIn onSubmit={(fields) => attempt(api<Account>('POST', 'session', fields).then(setAccount))} />
    if (path.startsWith('orders')) return <Orders key={path} only={Number(path.split('/')[1]) || undefined} />
    if (path !== 'cart') return <Products onAdd={(id) => changeCart(id, 1)} />
    const order = async ({ delivery, giftWrap }: Record<string, unknown>): Promise<void> => {
      const { id } = await api<Order>('POST', 'orders', { delivery, giftWrap: giftWrap === 'on' })
      setAccount({ ...account, cart: [] })
      go(`orders/${id}`)
    }
    return (
      <Cart
        lines={account.cart}
        onRemove={(line) => changeCart(line.id, -line.quantity)}
        onOrder={(fields) => attempt(order(fields))}
      />
    )
  }

  return (
    <>
      <header>
        <b>Tea shop</b>
        {account && (
          <>
            <nav>
              {link('', 'Products')}
              {link('cart', `Cart (${account.cart.reduce((sum, line) => sum + line.quantity, 0)})`)}
              {link('orders', 'Orders')}
            </nav>
            <span>Signed in as {account.name}</span>
            <button onClick={() => attempt(api('DELETE', 'session').then(() => setAccount(undefined)))}>
              Sign out
            </button>
          </>
        )}
      </header>
      <main>
        {view()}
        {error && <p role="alert">{error}</p>}
      </main>
    </>
  )
}

const account = await api<Account>('GET', 'session').catch(() => undefined)
createRoot(document.querySelector('#app')!).render(<Shop first={account} />)
