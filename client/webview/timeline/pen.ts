import { LRUCache } from 'lru-cache';
import type { Theme } from '../shared/theme';
import type { Band } from './layout';
import { GUTTER, type Viewport } from './viewport';

export interface TextStyle {
  readonly colour?: string;
  readonly size?: number;
  readonly align?: CanvasTextAlign;
  readonly isBold?: boolean;
  /** Wider text is squeezed. */
  readonly maxWidth?: number;
}

const SMALL_TEXT = 11;

/** A tier's few labels come again and again, and measuring one costs as much as drawing it. */
const widths = new LRUCache<string, number>({ max: 4000 });

/** Draws on a canvas in CSS pixels, with lines that fall on whole device pixels. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  private font = '';

  /** Clears the canvas, at the given size. */
  constructor(
    canvas: HTMLCanvasElement,
    size: { width: number; height: number },
    readonly theme: Theme,
  ) {
    const [width, height] = [size.width, size.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      Object.assign(canvas.style, { width: `${size.width}px`, height: `${size.height}px` });
    }
    this.context = canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.context.textBaseline = 'middle';
    this.box(0, size.width + 1, { top: 0, height: size.height + 1 }, theme.paper);
  }

  box(left: number, right: number, { top, height }: Omit<Band, 'bottom'>, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fillRect(snapped(left), top, snapped(right) - snapped(left), height);
  }

  upright(x: number, band: Omit<Band, 'bottom'>, colour: string, width = 1): void {
    const left = snapped(x - width / 2);
    this.box(left, left + width, band, colour);
  }

  across(left: number, right: number, y: number, colour: string): void {
    this.box(left, right, { top: snapped(y), height: 1 }, colour);
  }

  text(text: string, x: number, y: number, style: TextStyle = {}): void {
    this.useFont(style);
    this.context.fillStyle = style.colour ?? this.theme.muted;
    this.context.textAlign = style.align ?? 'center';
    this.context.fillText(text, Math.round(x), Math.round(y), style.maxWidth);
  }

  widthOf(text: string, style: TextStyle = {}): number {
    const key = `${this.theme.font} ${style.size} ${style.isBold} ${text}`;
    let width = widths.get(key);
    if (width === undefined) {
      this.useFont(style);
      widths.set(key, (width = this.context.measureText(text).width));
    }
    return width;
  }

  /** Text that stands in for a picture. */
  placeholder(text: string, view: Viewport, band: Band): void {
    this.text(text, GUTTER + view.width / 2, band.top + band.height / 2, { size: 12, maxWidth: view.width });
  }

  clipped(left: number, right: number, band: Omit<Band, 'bottom'>, draw: () => void): void {
    this.context.save();
    this.context.beginPath();
    this.context.rect(snapped(left), band.top, snapped(right) - snapped(left), band.height);
    this.context.clip();
    draw();
    this.context.restore();
    this.font = '';
  }

  private useFont({ size = SMALL_TEXT, isBold }: TextStyle): void {
    const font = `${isBold ? 600 : 400} ${size}px ${this.theme.font}`;
    if (font !== this.font) this.context.font = this.font = font;
  }
}

function snapped(x: number): number {
  return Math.round(x * devicePixelRatio) / devicePixelRatio;
}
