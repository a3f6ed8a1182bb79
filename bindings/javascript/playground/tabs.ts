import { byId, create } from "./dom.js";

/** Adds a tab for each label, and selects the first. The arrow keys, Home and End move among them. */
export function createTabs<Name extends string>(
  labels: Partial<Record<Name, string>>,
  onSelect: (name: Name) => void,
): void {
  const names = Object.keys(labels) as Name[];
  const tabs = names.map((name) => create("button", labels[name]));

  function mark(chosen: number): void {
    tabs.forEach((tab, index) => {
      tab.ariaSelected = String(index === chosen);
      tab.tabIndex = index === chosen ? 0 : -1;
    });
    byId("panel").setAttribute("aria-labelledby", `tab-${names[chosen]}`);
  }

  function select(chosen: number): void {
    mark(chosen);
    tabs[chosen]?.focus();
    onSelect(names[chosen] as Name);
  }

  tabs.forEach((tab, index) => {
    tab.id = `tab-${names[index]}`;
    tab.role = "tab";
    tab.setAttribute("aria-controls", "panel");
    tab.onclick = (): void => select(index);
    tab.onkeydown = (event): void => {
      const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (next === undefined || event.altKey) return;
      event.preventDefault();
      select((next + tabs.length) % tabs.length);
    };
  });
  byId("tabs").append(...tabs);
  mark(0);
}
