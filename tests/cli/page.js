// Uses the page in the frame as a person would, and writes down what it then shows.
addEventListener("load", () => {
  const page = frames[0].document;
  const one = (selector) => page.querySelector(selector);
  const all = (selector) => [...page.querySelectorAll(selector)];
  const press = (key) =>
    page.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const slide = (value) => {
    one("#slider").value = value;
    one("#slider").dispatchEvent(new Event("input"));
  };
  const pointAtRight = (element) => {
    const clientX = element.getBoundingClientRect().right - 2;
    element.dispatchEvent(new MouseEvent("click", { clientX, bubbles: true }));
  };

  const steps = {};
  for (const [name, act] of Object.entries({
    start: () => {},
    "left at the start": () => press("ArrowLeft"),
    "right twice": () => ["ArrowRight", "ArrowRight"].forEach(press),
    end: () => press("End"),
    "right at the end": () => press("ArrowRight"),
    back: () => one("#back").click(),
    home: () => press("Home"),
    next: () => one("#next").click(),
    last: () => one("#last").click(),
    first: () => one("#first").click(),
    slider: () => slide(5),
    chart: () => pointAtRight(one("#plot")),
    list: () => all("#moves button")[1].click(),
  })) {
    act();
    const marks = all("#board circle").filter((mark) => mark.getBoundingClientRect().width > 0);
    steps[name] = [one("#slider").valueAsNumber, marks.length];
  }
  const [caption, current] = ["#caption", "[aria-current]"].map((part) => one(part).textContent);
  one("#moves [tabindex='0']").focus();
  press("ArrowRight");

  document.body.appendChild(document.createElement("pre")).textContent = JSON.stringify({
    title: page.title,
    heading: one("h1").textContent,
    steps,
    caption,
    current,
    focused: page.activeElement.textContent.trim(),
    rejected: all(".rejected").map((move) => move.textContent),
    markers: all("#chart circle").map((marker) => marker.getAttribute("class")),
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
  });
});
