// What the browser remembers: until its tab is closed, or for good in "localStorage".
// One that is set to keep nothing throws, and the page must still work.

export function recollect(key, otherwise, storage = "sessionStorage") {
  try {
    return JSON.parse(window[storage].getItem(key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value, storage = "sessionStorage") {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // It lasts as long as the page, then.
  }
}
