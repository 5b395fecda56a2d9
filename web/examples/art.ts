/** The examples' art, drawn with a 2D canvas at twice its size. */

import { Texture } from 'quadrille';

const RESOLUTION = 2;

export function paint(
  width: number,
  height: number,
  draw: (pen: OffscreenCanvasRenderingContext2D) => void,
): Texture {
  const canvas = new OffscreenCanvas(width * RESOLUTION, height * RESOLUTION);
  const pen = canvas.getContext('2d')!;
  pen.scale(RESOLUTION, RESOLUTION);
  draw(pen);
  return Texture.fromImage(canvas, { resolution: RESOLUTION });
}

function oval(
  pen: OffscreenCanvasRenderingContext2D,
  color: string,
  x: number,
  y: number,
  across: number,
  down = across,
) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  pen.fill();
}

/** One hop of a pale blob, which a tint colours. */
export function hopFrames(count = 12): Texture[] {
  const sheet = paint(64 * count, 96, (pen) => {
    for (let frame = 0; frame < count; frame++, pen.translate(64, 0)) {
      const lift = Math.sin((Math.PI * frame) / count);
      const [across, down] = [28 - 8 * lift, 16 + 8 * lift];
      const y = 90 - down - 38 * lift;
      oval(pen, '#0005', 32, 90, 24 - 10 * lift, 5);
      oval(pen, '#fff', 32, y, across, down);
      for (const x of [24, 40]) oval(pen, '#223', x, y - 4, 3, 5);
    }
  });
  return sheet.grid({ frameWidth: 64 * RESOLUTION, frameHeight: 96 * RESOLUTION });
}

export function tree(): Texture {
  return paint(80, 110, (pen) => {
    oval(pen, '#0004', 40, 102, 28, 7);
    pen.fillStyle = '#6b4a35';
    pen.fillRect(34, 64, 12, 39);
    oval(pen, '#22694a', 40, 42, 38);
    oval(pen, '#34895a', 34, 35, 27);
  });
}

export function checks(light: string, dark: string): Texture {
  return paint(64, 64, (pen) => {
    pen.fillStyle = dark;
    pen.fillRect(0, 0, 64, 64);
    pen.fillStyle = light;
    for (const corner of [0, 32]) pen.fillRect(corner, corner, 32, 32);
  });
}

export function panel(): Texture {
  return paint(72, 72, (pen) => {
    Object.assign(pen, { fillStyle: '#2b3566', strokeStyle: '#e8c170', lineWidth: 4 });
    pen.roundRect(6, 6, 60, 60, 14);
    pen.fill();
    pen.stroke();
    for (const [x, y] of [
      [36, 6],
      [36, 66],
      [6, 36],
      [66, 36],
    ])
      oval(pen, '#e8c170', x, y, 5);
  });
}

export function spark(): Texture {
  return paint(4, 4, (pen) => oval(pen, '#fff', 2, 2, 2));
}
