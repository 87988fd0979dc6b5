import type { TransferMode } from '../../../shared/input-calls.ts'
import { callPage } from '../../messaging/link.ts'
import { fire } from './fire.ts'

/** Limits what the page may do with the data. This world keeps all of it. */
export function setTransferMode(dataTransfer: DataTransfer, mode: TransferMode): void {
  const carrier = document.createElement('span')
  callPage('input.transferMode', mode, carrier)
  carrier.dispatchEvent(new DragEvent('mode', { dataTransfer }))
}

export async function fireWithData(
  target: Element,
  event: Event,
  data: DataTransfer,
  mode: TransferMode,
): Promise<boolean> {
  setTransferMode(data, mode)
  const proceeds = await fire(target, event)
  setTransferMode(data, 'over')
  return proceeds
}
