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

export function between(min: number, max: number): number {
  return min + Math.random() * (max - min);
}

/** A soft white spot. */
export function glow(width: number, height = width): Texture {
  return paint(width, height, (pen) => {
    const fade = pen.createRadialGradient(0, 0, 0, 0, 0, 1);
    for (let step = 0; step <= 8; step++)
      fade.addColorStop(step / 8, `rgb(255 255 255 / ${(1 - step / 8) ** 2})`);
    pen.transform(width / 2, 0, 0, height / 2, width / 2, height / 2);
    pen.fillStyle = fade;
    pen.fillRect(-1, -1, 2, 2);
  });
}

/** A strip one unit wide, with colours spread evenly from top to bottom. */
export function gradient(height: number, colors: string[]): Texture {
  return paint(1, height, (pen) => {
    const fade = pen.createLinearGradient(0, 0, 0, height);
    colors.forEach((color, at) => fade.addColorStop(at / (colors.length - 1), color));
    pen.fillStyle = fade;
    pen.fillRect(0, 0, 1, height);
  });
}

/** White hills whose ends meet. */
export function ridge(): Texture {
  const waves = [1, 2, 3, 7].map((pitch) => [pitch, between(0, 7)]);
  return paint(800, 140, (pen) => {
    pen.fillStyle = '#fff';
    pen.moveTo(0, 140);
    for (let x = 0; x <= 800; x += 4) {
      const heights = waves.map(
        ([pitch, phase]) => (Math.sin((x / 400) * Math.PI * pitch + phase) * 12) / pitch,
      );
      pen.lineTo(
        x,
        heights.reduce((sum, height) => sum + height, 25),
      );
    }
    pen.lineTo(800, 140);
    pen.fill();
  });
}

/** A grey leaf that bends from its root to a point. */
function blade(
  pen: OffscreenCanvasRenderingContext2D,
  x: number,
  y: number,
  across: number,
  down: number,
  shade: number,
) {
  pen.fillStyle = `hsl(0 0% ${shade * 100}%)`;
  pen.beginPath();
  pen.moveTo(x - 1.5, y);
  pen.quadraticCurveTo(x - 1, y + down * 0.6, x + across, y + down);
  pen.quadraticCurveTo(x + 1, y + down * 0.6, x + 1.5, y);
  pen.fill();
}

export function grass(): Texture {
  return paint(64, 56, (pen) => {
    for (let count = 0; count < 9; count++) {
      const lean = between(-1, 1);
      blade(pen, 32 + lean * 9, 56, lean * 22, between(-56, -24), between(0.5, 1));
    }
  });
}

/** A grey fir, with a trunk that is bare for this share of the way up. */
export function fir(bare: number): Texture {
  return paint(140, 300, (pen) => {
    pen.fillStyle = '#777';
    pen.fill(new Path2D('M66 300 L70 0 L74 300'));
    for (let bough = 70; bough > 0; bough--) {
      const [down, side] = [bough / 70, bough % 2 ? 1 : -1];
      const length = (3 + down * 60 * (1 - bare)) * between(0.5, 1);
      for (let out = 0; out < 1; out += 1.8 / length) {
        const y = 4 + down * 265 * (1 - bare) + out * (0.62 - 0.36 * out) * length;
        const droop = between(5, 16) * (1.2 - out);
        blade(
          pen,
          70 + side * out * length,
          y,
          side * between(1, 5),
          droop,
          between(0.6, 0.75) + side * out * 0.25,
        );
      }
    }
  });
}
