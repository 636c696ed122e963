// A canvas that is painted for one view, and slides with the map until it is painted for the next.

import { pixel } from "./viewport.js";

const REST_MS = 150;
const LONGEST_SIDE_PX = 2048;

export const sharpness = ({ width, height }) => Math.min(devicePixelRatio, 2, LONGEST_SIDE_PX / Math.max(width, height));

export class Sheet {
  paintedFor = null;

  constructor(canvas) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
  }

  // Afterwards the pen draws in that view's pixels.
  clear(view) {
    this.paintedFor = view;
    Object.assign(this.canvas, { hidden: false, width: view.width * sharpness(view), height: view.height * sharpness(view) });
    Object.assign(this.canvas.style, { width: `${view.width}px`, height: `${view.height}px` });
    this.pen.scale(this.canvas.width / view.width, this.canvas.height / view.height);
  }

  slideTo(view) {
    const was = this.paintedFor;
    if (!was) return;
    const [x, y] = pixel([was.north, was.east], view);
    this.canvas.style.transform = `translate(${x - was.width / 2}px, ${y - was.height / 2}px) scale(${view.pxPerM / was.pxPerM})`;
  }
}

// Does `work` once the calls have paused, as when a finger comes to rest.
export function atRest(work) {
  let timer = null;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, REST_MS);
  };
}
