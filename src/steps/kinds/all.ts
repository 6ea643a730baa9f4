import type { StepKind } from '../step';
import { evalStep } from './eval';
import { expect } from './expect';
import { expectHex, sendHex } from './hex';
import { press, set } from './inputs';
import { match } from './match';
import { check, pulses, screenshot } from './outputs';
import { expectReset, reset } from './reset';
import { send } from './send';
import { wait } from './wait';

export const STEP_KINDS: StepKind[] = [
  expect,
  match,
  send,
  sendHex,
  expectHex,
  wait,
  reset,
  expectReset,
  evalStep,
  press,
  set,
  check,
  pulses,
  screenshot,
];
