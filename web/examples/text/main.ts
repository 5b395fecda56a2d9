import { Renderer } from 'quadrille';
import { LinearGradient } from 'quadrille/shapes';
import { Text } from 'quadrille/text';

const canvas = document.querySelector('canvas')!;
const renderer = await Renderer.create({ canvas, background: '#27324d' });
const { scene } = renderer;

const dusk = new LinearGradient({
  from: { x: 0, y: 0.25 },
  to: { x: 0, y: 0.8 },
  stops: ['#f2c14e', '#e4572e'],
});
const title = new Text('Lantern Keep 🏮', {
  x: 400,
  y: 60,
  origin: 0.5,
  font: 'Georgia, serif',
  size: 56,
  weight: 700,
  fill: dusk,
  outline: { color: '#2a1208', width: 3 },
  shadow: { x: 0, y: 6, blur: 10 },
});

const player = '<b>Robin</b>';
const spans = [
  { text: player, fill: '#4fb8a8', weight: 700 },
  { text: ' found the ' },
  { text: 'first key', underline: true, italic: true, fill: '#f2c14e' },
  {
    text: ' under a well-worn step, with a note in five hands: שלום עולם, مرحبا بالعالم, नमस्ते दुनिया, 你好，世界。 👨‍👩‍👧 The rest had faded.',
  },
];
const box = { padding: 14, background: '#10131fcc', lineSpacing: 4 };
const note = new Text(spans, { x: 40, y: 125, size: 18, wrapWidth: 380, align: 'justify', ...box });
const typed = new Text(note.text, { x: 480, y: 125, wrapWidth: 250, maxLines: 4, ...box });
const wave = new Text('Each letter has a pose', { x: 40, y: 340, size: 32, outline: { width: 2 } });
const score = new Text('', {
  x: 760,
  y: 350,
  origin: { x: 1, y: 0 },
  size: 24,
  font: 'monospace',
  rotation: -0.1,
});
for (const text of [title, note, typed, wave, score]) scene.add(text);

renderer.run(({ time }) => {
  typed.visibleCharacters = (90 + time * 20) % 160;
  score.text = `Score ${Math.floor(time * 1000)}`;
  for (let index = 0; index < wave.characterCount; index++) {
    const swing = Math.sin(time * 4 - index / 2);
    wave.setPose(index, { y: swing * 8, rotation: swing / 8, tint: `hsl(${index * 15} 90% 75%)` });
  }
});
