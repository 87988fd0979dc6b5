import { DndContext, type DragEndEvent, KeyboardSensor, PointerSensor, useSensor, useSensors } from '@dnd-kit/core'
import { arrayMove, SortableContext, sortableKeyboardCoordinates, useSortable } from '@dnd-kit/sortable'
import { type ReactNode, useEffect, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { main, show } from './show.ts'

function Item({ id }: { id: string }): ReactNode {
  const { attributes, listeners, setNodeRef, transform } = useSortable({ id })
  return (
    <li ref={setNodeRef} style={{ transform: `translateY(${transform?.y ?? 0}px)` }} {...attributes} {...listeners}>
      {id}
    </li>
  )
}

function List(): ReactNode {
  const [items, setItems] = useState(['Alpha', 'Beta', 'Gamma', 'Delta'])
  const sensors = useSensors(
    useSensor(PointerSensor, { activationConstraint: { distance: 8 } }),
    useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates }),
  )
  const drop = ({ active, over }: DragEndEvent): void => {
    if (over) setItems(arrayMove(items, items.indexOf(String(active.id)), items.indexOf(String(over.id))))
  }
  useEffect(() => show(items.join(' ')), [items])
  return (
    <DndContext sensors={sensors} onDragEnd={drop}>
      <SortableContext items={items}>
        <ul>
          {items.map((id) => (
            <Item key={id} id={id} />
          ))}
        </ul>
      </SortableContext>
    </DndContext>
  )
}

createRoot(main).render(<List />)
