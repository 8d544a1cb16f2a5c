// A shower of confetti, for a win.

import { animate, h, isStill } from "../dom.js";

const CONFETTI = ["#f0c766", "#fff6dc", "#e2555f", "#6fd3a8", "#7db7f0"];

/** @param {Element} over */
export function confetti(over) {
  if (isStill()) return;
  const shower = h("div.confetti", { "aria-hidden": true });
  over.append(shower);
  const { width, height } = shower.getBoundingClientRect();
  const falls = Array.from({ length: 70 }, (_, number) => {
    const piece = h("i", { "--colour": CONFETTI[number % CONFETTI.length] });
    shower.append(piece);
    const x = Math.random() * width;
    const end = `translate(${x + Math.random() * 160 - 80}px, ${height + 20}px)`;
    const path = [
      { transform: `translate(${x}px, 0) rotate3d(1, 1, 1, 0deg)` },
      { transform: `${end} rotate3d(1, 1, 1, 900deg)` },
    ];
    const options = { delay: Math.random() * 500, easing: "ease-in" };
    return animate(piece, path, 1200 + Math.random() * 900, options);
  });
  Promise.all(falls).then(() => shower.remove());
}
