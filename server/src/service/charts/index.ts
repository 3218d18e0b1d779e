export { makeChart } from './chart';
