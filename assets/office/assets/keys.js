// A key works the control that names it in `aria-keyshortcuts`, unless something is being typed.

const SIGNS = { Slash: "/", BracketLeft: "[", BracketRight: "]" };

// What the key would type on a US keyboard, if it types a letter of another script.
function latinKey({ key, code, shiftKey }) {
  if (shiftKey || !/^(?!\p{Script=Latin})\p{L}$/u.test(key)) return undefined;
  return SIGNS[code] ?? code.match(/^Key(.)$/)?.[1].toLowerCase();
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, select, input:not([type=checkbox])");
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.matches("textarea")) {
    // A form with several buttons has no one meaning to send.
    if (event.target.form.querySelectorAll("button").length === 1) event.target.form.requestSubmit();
    return;
  }
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = latinKey(event);
  if (key) {
    // Other scripts listen for keys too.
    const again = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
    if (!event.target.dispatchEvent(again)) event.preventDefault();
    return;
  }

  const controls = [...document.querySelectorAll("[aria-keyshortcuts]")];
  const control = controls.find((it) => it.ariaKeyShortcuts === event.key && it.checkVisibility());
  if (!control) return;
  event.preventDefault();
  if (control.matches("a, button")) control.click();
  else control.focus();
});
