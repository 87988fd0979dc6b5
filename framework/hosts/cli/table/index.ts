/** Every command. A table imports its handlers lazily, so that no command pays for the others. */
import type { Command } from '../command-line/command.ts'
import { actingCommands } from './acting.ts'
import { exploreCommands } from './explore.ts'
import { macCommands } from './mac.ts'
import { netCommands } from './net.ts'
import { projectCommands } from './project.ts'
import { readingCommands } from './reading.ts'
import { recordingCommands } from './recording.ts'
import { reportCommands } from './report.ts'
import { sceneCommands } from './scene.ts'
import { tabCommands } from './tabs.ts'

/** Under the headings that the help shows. */
export const SECTIONS: Record<string, Command[]> = {
  Explore: exploreCommands,
  Read: readingCommands,
  Act: actingCommands,
  Tabs: tabCommands,
  Traffic: netCommands,
  Canvas: sceneCommands,
  'Native apps': macCommands,
  Results: reportCommands,
  'Set up': projectCommands,
  Recording: recordingCommands,
}

export const COMMANDS: Command[] = Object.values(SECTIONS).flat()
