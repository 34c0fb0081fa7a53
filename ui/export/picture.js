// An SVG in two roles: a view that zooms, and a button that saves it as PNG.
// It is only ever loaded as an image, where nothing in it can run or fetch.

const SHARPNESS = 3; // pixels of PNG for each of the picture's own
const MOST_PIXELS = 16e6; // Safari's largest canvas
const LONGEST_SIDE = 16384;

function imageOf(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  return image;
}

async function savePng({ svg, name }) {
  const image = imageOf(svg);
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(SHARPNESS, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / width / height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.floor(width * scale));
  canvas.height = Math.max(1, Math.floor(height * scale));
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve)));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function button(data) {
  const element = document.createElement("button");
  const icon = document.createElement("span");
  icon.textContent = "download";
  icon.ariaHidden = "true";
  element.append(icon, data.label);
  element.onclick = () => savePng(data);
  return element;
}

function view(data) {
  const frame = document.createElement("figure");
  const image = imageOf(data.svg);
  image.alt = image.title = data.label;
  image.onclick = ({ offsetX, offsetY }) => {
    const [across, down] = [offsetX / image.width, offsetY / image.height];
    frame.classList.toggle("zoomed");
    frame.scrollTo(across * image.width - frame.clientWidth / 2, down * image.height - frame.clientHeight / 2);
  };
  frame.tabIndex = 0;
  frame.append(image);
  return frame;
}

export default function ({ data, parentElement }) {
  parentElement.querySelector(".content").replaceChildren(data.role === "button" ? button(data) : view(data));
}
