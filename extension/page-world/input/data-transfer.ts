/**
 * The data of a paste or a drag can be read or written only in some events, and in none once the event is over. A
 * constructed `DataTransfer` knows no such limits: https://html.spec.whatwg.org/multipage/dnd.html#drag-data-store-mode
 */
import type { TransferMode } from '../../shared/input-calls.ts'
import type { PageLink } from '../link.ts'
import { wrapAccessor, wrapMethod } from './wrap.ts'

const { addEventListener } = EventTarget.prototype
const OwnDataTransfer = DataTransfer

const modes = new WeakMap<object, TransferMode>()
const owners = new WeakMap<object, DataTransfer>()

function modeOf(part: object): TransferMode {
  return modes.get(owners.get(part) ?? part) ?? 'writable'
}

const isWritable = (part: object): boolean => modeOf(part) === 'writable'
const isReadable = (part: object): boolean => isWritable(part) || modeOf(part) === 'readable'
const isListed = (part: object): boolean => modeOf(part) !== 'over'

/** Chrome makes a new item at each look, and none knows its list. */
function guarded(items: DataTransferItemList, transfer: DataTransfer): DataTransferItemList {
  return new Proxy(items, {
    get(_items, key): unknown {
      if (key === 'length' && !isListed(transfer)) return 0
      const value: unknown = Reflect.get(items, key)
      if (value instanceof DataTransferItem)
        return isListed(transfer) ? (owners.set(value, transfer), value) : undefined
      if (key !== 'add' && key !== 'remove' && key !== 'clear') return value
      return isWritable(transfer) ? (value as () => unknown).bind(items) : () => null
    },
  })
}

export function hookDataTransfer(link: PageLink): void {
  const limits = [
    [DataTransfer, 'getData', isReadable, () => ''],
    [DataTransfer, 'setData', isWritable, () => undefined],
    [DataTransfer, 'clearData', isWritable, () => undefined],
    [DataTransfer, 'types', isListed, () => []],
    [DataTransfer, 'files', isReadable, () => new OwnDataTransfer().files],
    [DataTransferItem, 'getAsFile', isReadable, () => null],
    [DataTransferItem, 'webkitGetAsEntry', isReadable, () => null],
    [DataTransferItem, 'getAsString', isReadable, () => undefined],
    [DataTransferItem, 'kind', isListed, () => ''],
    [DataTransferItem, 'type', isListed, () => ''],
  ] as const
  for (const [{ prototype }, name, isAllowed, instead] of limits) {
    const around = (native: (...args: unknown[]) => unknown, self: object, args: unknown[]): unknown =>
      isAllowed(self) ? native(...args) : instead()
    if (Object.getOwnPropertyDescriptor(prototype, name)?.get) wrapAccessor(prototype as object, name, 'get', around)
    else wrapMethod(prototype as object, name, around)
  }
  wrapAccessor(DataTransfer.prototype, 'items', 'get', (native, self) =>
    modes.has(self) ? guarded(native() as DataTransferItemList, self) : native(),
  )

  // The object crosses to this world only in an event.
  link.handle('input.transferMode', (mode: TransferMode, carrier) => {
    addEventListener.call(carrier, 'mode', (event) => modes.set((event as DragEvent).dataTransfer!, mode))
  })
}
