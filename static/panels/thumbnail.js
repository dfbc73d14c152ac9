// Shows what lifelab.render.thumbnails draws.

const SVG = "http://www.w3.org/2000/svg";

/** An <svg class="thumbnail"> that fills its parent. It is decoration: put a name beside it. */
export function thumbnail({ frame, live, dying }) {
  const svg = element("svg", {
    class: "thumbnail",
    viewBox: frame,
    width: "100%",
    height: "100%",
    "aria-hidden": "true",
  });
  svg.append(
    element("path", { d: live, fill: "var(--cell-live)" }),
    element("path", { d: dying, fill: "var(--cell-live)", opacity: 0.4 }),
  );
  return svg;
}

function element(name, attributes) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return made;
}
