/** Every command. A table imports its handlers lazily, so that no command pays for the others. */
import type { Command } from '../command.ts'
import { projectCommands } from './project.ts'
import { reportCommands } from './report.ts'
import { tabCommands } from './tabs.ts'

/** Under the headings that the help shows. */
export const SECTIONS: Record<string, Command[]> = {
  'Set up': projectCommands,
  Results: reportCommands,
  Tabs: tabCommands,
}

export const COMMANDS: Command[] = Object.values(SECTIONS).flat()
