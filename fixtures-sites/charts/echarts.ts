import { PieChart } from 'echarts/charts'
import { LegendComponent, TitleComponent } from 'echarts/components'
import { init, use } from 'echarts/core'
import { CanvasRenderer, SVGRenderer } from 'echarts/renderers'

use([PieChart, LegendComponent, TitleComponent, CanvasRenderer, SVGRenderer])

const wishes = new URLSearchParams(location.search)
const chart = init(document.querySelector<HTMLElement>('#holder'), undefined, {
  renderer: wishes.has('svg') ? 'svg' : 'canvas',
})
chart.setOption({
  animationDuration: 200,
  animationDurationUpdate: 200,
  title: { text: 'Visits by source' },
  legend: {},
  color: ['#5470c6', '#91cc75', '#ee6666'],
  series: {
    type: 'pie',
    radius: ['35%', '55%'],
    label: { formatter: '{b}: {c}' },
    data: [
      { name: 'Search', value: 700 },
      { name: 'Email', value: 200 },
      { name: 'Direct', value: 100 },
    ],
  },
})
chart.on('click', ({ name }) => void (document.querySelector('[role=status]')!.textContent = name))
