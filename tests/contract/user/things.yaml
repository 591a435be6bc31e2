aspects:
  Pace: {speed: number}
beings:
  quick: {Pace: {speed: 9}}
