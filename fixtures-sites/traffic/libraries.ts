import axios from 'axios'
import { io } from 'socket.io-client'

export { axios, io }
