import Chart from 'chart.js/auto'

const canvas = document.querySelector('#holder')!.appendChild(document.createElement('canvas'))
const labels = ['October', 'November', 'December']

const chart: Chart = new Chart(canvas, {
  type: 'bar',
  data: {
    labels,
    datasets: [
      { label: 'Teapots', data: [12, 19, 30], backgroundColor: '#3366cc' },
      { label: 'Kettles', data: [8, 5, 90], backgroundColor: 'rgba(255, 99, 132, 0.5)', borderRadius: 6 },
    ],
  },
  options: {
    animation: { duration: 300 },
    plugins: { title: { display: true, text: 'Units sold' } },
    scales: { y: { title: { display: true, text: 'Units' } } },
    onClick(_event, [bar]) {
      const said = bar && `${chart.data.datasets[bar.datasetIndex]!.label} in ${labels[bar.index]}`
      document.querySelector('[role=status]')!.textContent = said ?? 'nothing'
    },
  },
})
