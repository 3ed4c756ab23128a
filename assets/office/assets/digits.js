// A browser's fields for dates and times ignore all digits but those of its own locale. A field in
// which another digit is typed becomes a field for text, and the server reads what is typed there.

const FOREIGN_DIGIT = /^(?![0-9])\p{Nd}$/u;

document.addEventListener("keydown", ({ key, target }) => {
  if (!FOREIGN_DIGIT.test(key) || !target.matches("[type=date], [type=time]")) return;
  const dateExample = document.getElementById("phrases").content.querySelector("[data-phrase=date-example]");
  target.placeholder = target.type === "date" ? dateExample.textContent : "14:30";
  target.type = "text";
  target.size = 10;
  target.value = "";
  // The digit then goes into the field as it now is.
  target.focus();
});
