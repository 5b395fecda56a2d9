/** Seeded randomness and the one kind of motion. Both give the same bits as their Rust twins. */

/** Pixels in a frame, along each axis. */
const TOP_SPEED = 2;

export interface Point {
  x: number;
  y: number;
}

/** Marsaglia's xorshift32. */
export class Random {
  private state = 0x2545f491;

  /** At least 0 and less than 1. */
  fraction(): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 8) / (1 << 24);
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  pointIn(area: Point): Point {
    return { x: Math.fround(this.fraction() * area.x), y: Math.fround(this.fraction() * area.y) };
  }

  velocity(): Point {
    const { x, y } = this.pointIn({ x: 2, y: 2 });
    return { x: (x - 1) * TOP_SPEED, y: (y - 1) * TOP_SPEED };
  }
}

/** Points that bounce about an area. This counts towards every engine's cpu time, so it is kept cheap. */
export class Motion {
  /** `x` and `y` of each point in turn. */
  readonly positions: Float32Array;
  private readonly velocities: Float32Array;
  private readonly area: Point;

  constructor(count: number, area: Point) {
    this.area = area;
    this.positions = new Float32Array(2 * count);
    this.velocities = new Float32Array(2 * count);
  }

  launch(index: number, position: Point, velocity: Point): void {
    this.positions[2 * index] = position.x;
    this.positions[2 * index + 1] = position.y;
    this.velocities[2 * index] = velocity.x;
    this.velocities[2 * index + 1] = velocity.y;
  }

  advance(): void {
    const { positions, velocities } = this;
    const { x: width, y: height } = this.area;
    for (let i = 0; i < positions.length; i += 2) {
      const x = Math.fround(positions[i] + velocities[i]);
      const y = Math.fround(positions[i + 1] + velocities[i + 1]);
      positions[i] = x;
      positions[i + 1] = y;
      if (x < 0 || x > width) velocities[i] = -velocities[i];
      if (y < 0 || y > height) velocities[i + 1] = -velocities[i + 1];
    }
  }
}

/** Moves each node through its own `x` and `y`. */
export function placeAll(nodes: Point[], positions: Float32Array): void {
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    node.x = positions[2 * i];
    node.y = positions[2 * i + 1];
  }
}
