// The click of a stone on wood: a snap of noise, and the board ringing under it.

const SECONDS = 0.14;
/** Pitch in Hz, loudness, and decay per second. */
const TONES = [
  [310, 0.22, 45],
  [930, 0.25, 80],
  [2150, 0.2, 150],
];
const SNAP = { loudness: 0.35, decay: 420 };

/** Sound is slow to start, so a stone is drawn first. */
const DELAY_MS = { stone: 20, preparing: 200 };

/** @type {{audio: AudioContext, buffer: AudioBuffer} | undefined} */
let prepared;

function prepare() {
  if (prepared) return prepared;
  const audio = new AudioContext();
  const { sampleRate } = audio;
  const buffer = new AudioBuffer({ length: Math.round(SECONDS * sampleRate), sampleRate });
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index += 1) {
    const time = index / sampleRate;
    samples[index] = SNAP.loudness * (2 * Math.random() - 1) * Math.exp(-SNAP.decay * time);
    for (const [pitch, loudness, decay] of TONES) {
      samples[index] += loudness * Math.sin(2 * Math.PI * pitch * time) * Math.exp(-decay * time);
    }
  }
  return (prepared = { audio, buffer });
}

function play() {
  const { audio, buffer } = prepare();
  const source = new AudioBufferSourceNode(audio, { buffer, playbackRate: 0.95 + 0.1 * Math.random() });
  source.connect(audio.destination);
  source.start();
}

/** Browsers refuse sound until the user has touched the page. */
const isAllowed = () => navigator.userActivation?.hasBeenActive !== false;

export const prepareSound = () => isAllowed() && setTimeout(prepare, DELAY_MS.preparing);
export const playStoneSound = () => isAllowed() && setTimeout(play, DELAY_MS.stone);
