// Every sound, made on the spot from tones and bursts of noise.

import { recall, remember } from "./storage.js";

/**
 * One voice of a sound. A tone glides from `hz` to `to`, and noise is filtered around `hz`.
 * @typedef {{wave: OscillatorType | "noise", hz: number, to?: number, at?: number, for: number, gain: number}} Voice
 * @typedef {keyof typeof SOUNDS} Sound
 */

/**
 * Wood on wood.
 * @param {number} hz
 * @param {number} gain
 * @param {number} [at]
 * @returns {Voice[]}
 */
function knock(hz, gain, at = 0) {
  return [
    { wave: "sine", hz, to: hz * 0.55, at, for: 0.09, gain },
    { wave: "noise", hz: hz * 5, at, for: 0.045, gain: gain * 1.2 },
  ];
}

/**
 * @param {number[]} notes In hertz.
 * @param {number} apart In seconds.
 * @returns {Voice[]}
 */
function chime(notes, apart) {
  return notes.flatMap((hz, index) => [
    { wave: "sine", hz, at: index * apart, for: 0.55, gain: 0.16 },
    { wave: "triangle", hz: hz * 2, at: index * apart, for: 0.2, gain: 0.03 },
  ]);
}

/**
 * Steel on steel.
 * @param {number} hz
 * @returns {Voice[]}
 */
function clash(hz) {
  return [
    ...knock(170, 0.5),
    { wave: "noise", hz: hz * 3, for: 0.1, gain: 0.35 },
    { wave: "triangle", hz, for: 0.16, gain: 0.07 },
    { wave: "triangle", hz: hz * 1.48, for: 0.12, gain: 0.05 },
  ];
}

const SOUNDS = {
  move: knock(250, 0.4),
  turn: [...knock(420, 0.18), ...knock(520, 0.18, 0.07)],
  hit: clash(1150),
  retaliation: clash(820),
  death: [...clash(700), ...knock(130, 0.55, 0.13), ...knock(100, 0.35, 0.24)],
  heal: chime([784, 1175], 0.07),
  promotion: chime([523, 784, 1047], 0.06),
  start: chime([392, 587], 0.12),
  win: chime([523, 659, 784, 1047], 0.12),
  loss: chime([392, 311, 262], 0.2),
  draw: chime([440, 440], 0.2),
  notify: chime([880, 659], 0.1),
  "low-time": chime([988, 988, 988], 0.13),
};

/** @type {AudioContext | undefined} */
let context;
let muted = recall("muted", /** @type {boolean} */ (false));

export function isMuted() {
  return muted;
}

/** @param {boolean} value */
export function setMuted(value) {
  muted = value;
  remember("muted", value);
}

/** @param {Sound} name */
export function playSound(name) {
  // Until the user has touched the page, a browser would hold sounds back and then play them all at once.
  if (muted || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  if (context.state === "suspended") context.resume();
  for (const voice of SOUNDS[name]) play(context, voice);
}

/**
 * @param {AudioContext} audio
 * @param {Voice} voice
 */
function play(audio, voice) {
  const start = audio.currentTime + (voice.at ?? 0);
  const end = start + voice.for;
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(voice.gain, start + 0.003);
  envelope.gain.exponentialRampToValueAtTime(0.001, end);
  envelope.connect(audio.destination);
  let source;
  if (voice.wave === "noise") {
    source = new AudioBufferSourceNode(audio, { buffer: noise(audio, voice.for) });
    source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: voice.hz })).connect(envelope);
  } else {
    source = new OscillatorNode(audio, { type: voice.wave });
    source.frequency.setValueAtTime(voice.hz, start).exponentialRampToValueAtTime(voice.to ?? voice.hz, end);
    source.connect(envelope);
  }
  source.start(start);
  source.stop(end);
}

/**
 * @param {AudioContext} audio
 * @param {number} seconds
 */
function noise(audio, seconds) {
  const buffer = audio.createBuffer(1, Math.ceil(seconds * audio.sampleRate), audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => 2 * Math.random() - 1));
  return buffer;
}
