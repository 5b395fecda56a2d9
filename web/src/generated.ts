export type BlendMode = 'normal' | 'add' | 'multiply' | 'screen' | 'erase';
export type TintMode =
  'multiply' | 'fill' | 'add' | 'screen' | 'overlay' | 'hard-light' | 'multiply-two' | 'multiply-add';
export type Sampling = 'linear' | 'nearest' | 'pixel-art';
export type CameraEffect = 'fade' | 'flash' | 'shake' | 'pan' | 'zoom' | 'rotate';
export type Curve = 'quad' | 'cubic' | 'quart' | 'quint' | 'sine' | 'expo' | 'circ' | 'back' | 'bounce';
export type Insets = { left: number; top: number; right: number; bottom: number };
export type GridLayout = { frameWidth: number; frameHeight: number; margin: number; spacing: number };
export type Playback = {
  repeat: number;
  yoyo: boolean;
  reverse: boolean;
  delay: number;
  repeatDelay: number;
  speed: number;
  startFrame: number;
};
export type AtlasData = { pages: PageData[]; animations: { [key in string]: string[] }; related: string[] };
export type PageData = { image: string | null; resolution: number; frames: FrameData[] };
export type FrameData = {
  name: string;
  region: number[];
  rotated: boolean;
  trimOffset: number[];
  originalSize: number[];
  pivot: number[] | null;
  borders: number[] | null;
};
export type FrameStats = {
  draws: number;
  passes: number;
  reentries: number;
  quads: number;
  uploadBytes: number;
  created: number;
  gpuBytes: number;
};
export type Limits = { textureSize: number; textureLayers: number; bufferSize: number };
