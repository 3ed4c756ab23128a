// Choosing jobs, and dragging them. A drop fills in the form that moves jobs, and sends it.

const SLOT_MINUTES = 15;
const form = document.getElementById("move");

// A checkbox's value is its job, the plan as it is shown, and the technician of its row. A choice
// keeps the value that it was made with, so the server can tell if the plan has changed since.
const chosen = new Map();
const boxes = () => [...document.querySelectorAll("input[type=checkbox][name=job]")];
const keyOf = (box) => box.value.replace(/:\w+:/, ":");

function choose(box, isChosen) {
  if (isChosen) chosen.set(keyOf(box), box.value);
  else chosen.delete(keyOf(box));
}

function showChoices() {
  for (const box of boxes()) {
    box.checked = chosen.has(keyOf(box));
    const card = box.closest(".card");
    if (card) card.draggable = true;
  }
  form.classList.toggle("has-choices", chosen.size > 0);
  form.querySelector("output").value = chosen.size;
}

function onChange({ target }) {
  if (target.matches("[data-chooses-all]")) boxes().forEach((box) => choose(box, target.checked));
  else if (target.matches("[name=job]")) choose(target, target.checked);
  showChoices();
}

function onKey(event) {
  if (event.key === "Escape") form.reset();
  const isPlainKey = !event.ctrlKey && !event.metaKey && !event.altKey;
  const box = event.target.closest(".card, tr")?.querySelector("[name=job]");
  if (!box || !isPlainKey) return;
  if (event.key === "x" || (event.key === "m" && chosen.size === 0)) box.click();
}

// How far into its card the pointer took hold, so that the card's own edge decides its time.
let grip = 0;

function startDrag(event) {
  const card = event.target.closest?.(".card[draggable=true]");
  if (!card) return;
  const edges = card.getBoundingClientRect();
  grip = card.closest(".timeline") ? distanceFromStart(edges, event.clientX) : 0;
  card.classList.add("dragged");
  event.dataTransfer.effectAllowed = "move";
  event.dataTransfer.setDragImage(card, event.clientX - edges.left, event.clientY - edges.top);
}

const distanceFromStart = (edges, x) => (document.dir === "rtl" ? edges.right - x : x - edges.left);

function timeAt(timeline, x) {
  const edges = timeline.getBoundingClientRect();
  const minutes = timeline.dataset.hours * 60;
  const offset = ((distanceFromStart(edges, x) - grip) / edges.width) * minutes;
  const within = Math.min(Math.max(offset, 0), minutes - SLOT_MINUTES);
  const minute = timeline.dataset.firstHour * 60 + Math.round(within / SLOT_MINUTES) * SLOT_MINUTES;
  return [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

const targetOf = (event) => document.querySelector(".dragged") && event.target.closest?.("ul[data-day], [data-to]");

function clearTarget() {
  for (const target of document.querySelectorAll(".target")) target.classList.remove("target");
}

function dragOver(event) {
  const target = targetOf(event);
  clearTarget();
  if (!target) return;
  event.preventDefault();
  target.classList.add("target");
  if (target.matches(".timeline")) target.dataset.time = timeAt(target, event.clientX);
}

function drop(event) {
  const target = targetOf(event);
  if (!target) return;
  event.preventDefault();
  const box = document.querySelector(".dragged [name=job]");
  if (!box.checked) {
    chosen.clear();
    choose(box, true);
  }
  // Several jobs keep their own times, or they would all land on one.
  const setsTime = chosen.size === 1;
  const fields = form.elements;
  fields.to.value = target.closest("[data-to]").dataset.to;
  fields.day.value = target.dataset.day ?? "";
  fields.time.value = setsTime && target.matches(".timeline") ? timeAt(target, event.clientX) : "";
  fields.any_time.checked = setsTime && "anyTime" in target.dataset;
  showChoices();
  form.requestSubmit();
}

function endDrag() {
  clearTarget();
  document.querySelector(".dragged")?.classList.remove("dragged");
}

if (form) {
  document.addEventListener("change", onChange);
  document.addEventListener("keydown", onKey, { capture: true });
  document.addEventListener("replaced", showChoices);
  document.addEventListener("dragstart", startDrag);
  document.addEventListener("dragover", dragOver);
  document.addEventListener("drop", drop);
  document.addEventListener("dragend", endDrag);
  form.addEventListener("formdata", ({ formData }) => {
    formData.delete("job");
    for (const value of chosen.values()) formData.append("job", value);
  });
  form.addEventListener("reset", () => {
    chosen.clear();
    form.querySelector(".refusal").textContent = "";
    showChoices();
  });
  // Once the dispatcher has been told, the jobs count as chosen as they are now shown.
  form.addEventListener("refused", () => {
    const ticked = boxes().filter((box) => box.checked);
    chosen.clear();
    ticked.forEach((box) => choose(box, true));
    showChoices();
  });
  showChoices();
}
