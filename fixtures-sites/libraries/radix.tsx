import { ContextMenu, Dialog, DropdownMenu, Select, Slider, Tooltip } from 'radix-ui'
import type { ReactNode } from 'react'
import { createRoot } from 'react-dom/client'
import { main, show } from './show.ts'

function Fruit(): ReactNode {
  return (
    <Select.Root onValueChange={show}>
      <Select.Trigger aria-label="Fruit">
        <Select.Value placeholder="Choose" />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content className="panel" position="popper">
          <Select.Viewport>
            {['Apple', 'Banana', 'Cherry'].map((name) => (
              <Select.Item key={name} value={name}>
                <Select.ItemText>{name}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  )
}

function Menu(): ReactNode {
  const item = (name: string): ReactNode => <DropdownMenu.Item onSelect={() => show(name)}>{name}</DropdownMenu.Item>
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>File</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="panel">
          {item('Rename')}
          <DropdownMenu.Sub>
            <DropdownMenu.SubTrigger>Share</DropdownMenu.SubTrigger>
            <DropdownMenu.Portal>
              <DropdownMenu.SubContent className="panel">
                {item('By mail')}
                {item('By link')}
              </DropdownMenu.SubContent>
            </DropdownMenu.Portal>
          </DropdownMenu.Sub>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}

function Profile(): ReactNode {
  return (
    <Dialog.Root>
      <Dialog.Trigger>Edit profile</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content className="panel dialog" aria-describedby={undefined}>
          <Dialog.Title>Profile</Dialog.Title>
          <input aria-label="Name" defaultValue="Guest" onChange={(event) => show(event.target.value)} />
          <Dialog.Close>Done</Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  )
}

createRoot(main).render(
  <Tooltip.Provider delayDuration={0}>
    <Fruit />
    <Menu />
    <Profile />
    <Tooltip.Root>
      <Tooltip.Trigger>Help</Tooltip.Trigger>
      <Tooltip.Content className="panel" side="right">
        Opens the manual
      </Tooltip.Content>
    </Tooltip.Root>
    <Slider.Root className="slider" defaultValue={[20]} step={10} onValueCommit={([value]) => show(`Volume ${value}`)}>
      <Slider.Thumb className="thumb" aria-label="Volume" />
    </Slider.Root>
    <ContextMenu.Root>
      <ContextMenu.Trigger>report.pdf</ContextMenu.Trigger>
      <ContextMenu.Content className="panel">
        <ContextMenu.Item onSelect={() => show('Deleted')}>Delete</ContextMenu.Item>
      </ContextMenu.Content>
    </ContextMenu.Root>
  </Tooltip.Provider>,
)
