// The address bar, kept up to date no faster than browsers allow.

const PAUSE = 350; // milliseconds; Safari refuses more than 100 changes in 30 seconds

let timer = null;
let wanted = null;

export function showInAddress(link) {
  wanted = `#${link}`;
  if (timer === null) writeAddress();
}

/** For when the user has gone to another address. */
export function forgetAddress() {
  wanted = null;
}

function writeAddress() {
  timer = wanted === null ? null : setTimeout(writeAddress, PAUSE);
  if (wanted !== null) history.replaceState(null, "", wanted);
  wanted = null;
}
