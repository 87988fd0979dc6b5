import type { JSX } from 'preact'
import { useLayoutEffect, useMemo, useState } from 'preact/hooks'
import { formatDuration } from '../../framework/shared/errors.ts'
import type { RunSummary, TestSummary } from '../model/model.ts'
import { describeCounts, describeMissingShards, describePlace, describeTest, OUTCOMES } from '../model/wording.ts'
import { FILTERS, filterTests, searchTests, slowFrom, type Filter } from './filters.ts'
import { Listbox } from './listbox.tsx'
import { Choice, Mark } from './parts.tsx'
import { useSelection } from './selection.ts'
import { focusOn, useShortcuts } from './shortcuts.ts'
import { TestView } from './test-view.tsx'

const THEME_KEY = 'ridealong-theme'

/** A browser may refuse a file on disk any storage. The theme then lasts until the page is left. */
function storage(): Storage | undefined {
  try {
    return localStorage
  } catch {
    return undefined
  }
}

function ThemeSwitch(): JSX.Element {
  const [theme, setTheme] = useState(() => storage()?.getItem(THEME_KEY))
  const isDark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme ?? ''
    if (theme) storage()?.setItem(THEME_KEY, theme)
  }, [theme])
  return (
    <button type="button" class="button" onClick={() => setTheme(isDark ? 'light' : 'dark')}>
      {isDark ? 'Light' : 'Dark'} theme
    </button>
  )
}

function Header({ run }: { run: RunSummary }): JSX.Element {
  const started = new Date(run.start).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
  return (
    <header class="top">
      <h1>Ridealong</h1>
      <div class="tally" aria-hidden="true">
        {OUTCOMES.map((outcome) => {
          const count = run.tests.filter((test) => test.outcome === outcome).length
          return count > 0 && <span class={outcome} style={{ flexGrow: count }} />
        })}
      </div>
      <strong>
        {describeCounts(run.tests)}
        {run.interrupted && ' (interrupted)'}
      </strong>
      {run.missingShards?.length ? (
        <strong class="incomplete">Incomplete: {describeMissingShards(run.missingShards)}</strong>
      ) : null}
      <span class="quiet facts">{[formatDuration(run.duration), started, ...run.browsers].join(' · ')}</span>
      <ThemeSwitch />
    </header>
  )
}

function testRow(test: TestSummary, slow: number): JSX.Element {
  return (
    <>
      <Mark of={test.outcome} />
      <span class="name">{describeTest(test)}</span>
      <span class={test.duration >= slow ? 'time slow' : 'time'}>
        {test.outcome !== 'skipped' && formatDuration(test.duration)}
      </span>
      <span class="where">{[test.project, describePlace(test.place)].filter(Boolean).join(' · ')}</span>
      {test.headline && <span class="headline">{test.headline}</span>}
    </>
  )
}

export function App({ run }: { run: RunSummary }): JSX.Element {
  const [selection, go] = useSelection()
  const filter = FILTERS.find((name) => name === selection.filter) ?? 'all'
  const slow = useMemo(() => slowFrom(run.tests), [run])
  const found = useMemo(() => searchTests(run.tests, selection.search ?? ''), [run, selection.search])
  const shown = useMemo(() => filterTests(found, filter, slow), [found, filter])
  const options = useMemo(() => shown.map((test) => ({ content: testRow(test, slow) })), [shown])

  const isUnknown = Boolean(selection.test) && !run.tests.some(({ id }) => id === selection.test)
  const selected = isUnknown
    ? -1
    : Math.max(
        0,
        shown.findIndex(({ id }) => id === selection.test),
      )
  const test = shown[selected]
  const select = (index: number): void => shown[index] && go({ test: shown[index].id, attempt: '', step: '' })
  useShortcuts({ '/': () => focusOn('search'), j: () => select(selected + 1), k: () => select(selected - 1) })

  const filterLabel = (name: Filter): JSX.Element => (
    <>
      {name[0]!.toUpperCase() + name.slice(1)} <span class="count">{filterTests(found, name, slow).length}</span>
    </>
  )
  return (
    <>
      <Header run={run} />
      <nav class="side" aria-label="Tests">
        <input
          id="search"
          type="search"
          aria-label="Search tests"
          placeholder="Search titles, errors and URLs"
          value={selection.search ?? ''}
          onInput={({ currentTarget }) => go({ search: currentTarget.value })}
          onKeyDown={({ key }) => (key === 'ArrowDown' || key === 'Enter') && focusOn('tests')}
        />
        <Choice
          label="Filter"
          options={FILTERS}
          chosen={filter}
          onChoose={(name) => go({ filter: name })}
          show={filterLabel}
        />
        <Listbox
          id="tests"
          label="Tests"
          options={options}
          selected={selected}
          onSelect={select}
          keys={{ Enter: () => focusOn('steps'), ArrowRight: () => focusOn('steps') }}
        />
        <p class="keys quiet">
          <kbd>/</kbd> search <kbd>j</kbd>
          <kbd>k</kbd> tests <kbd>n</kbd>
          <kbd>p</kbd> steps
        </p>
      </nav>
      <main key={test?.id}>
        {test ? (
          <TestView
            test={test}
            selection={test.id === selection.test ? selection : {}}
            go={(change) => go({ ...change, test: test.id })}
          />
        ) : (
          <p class="empty">{isUnknown ? 'The test that this link names is not in this report.' : 'No test matches.'}</p>
        )}
      </main>
    </>
  )
}
