import "./Menu.css";
import { Check } from "lucide-preact";
import { type ComponentChildren, createContext, type RefObject, type VNode } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";
import { attempt } from "./notices";

const MARGIN = 8;
const CloseMenu = createContext<() => void>(() => {});

interface MenuProps extends Omit<ButtonProps, "onPress"> {
  /** Called only while the menu is open, since every card has menus. */
  items: () => ComponentChildren;
}

export function Menu({ items, ...button }: MenuProps): VNode {
  return <PopupButton {...button} aria-haspopup="menu" popup={(opened) => <Popup {...opened} items={items} />} />;
}

export interface Opened {
  trigger: HTMLElement;
  onClose: () => void;
}

interface PopupButtonProps extends Omit<ButtonProps, "onPress"> {
  popup: (opened: Opened) => VNode;
}

export function PopupButton({ popup, ...button }: PopupButtonProps): VNode {
  const [open, setOpen] = useState(false);
  const trigger = useRef<HTMLButtonElement>(null);
  return (
    <>
      <Button {...button} buttonRef={trigger} aria-expanded={open} onPress={() => setOpen(!open)} />
      {open && trigger.current && popup({ trigger: trigger.current, onClose: () => setOpen(false) })}
    </>
  );
}

/** Shows a popover beside its trigger, gives it the focus, and closes it on a press elsewhere. */
export function usePopup(trigger: HTMLElement, onClose: () => void): RefObject<HTMLDivElement | null> {
  const popup = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = popup.current;
    if (!element) return;
    element.showPopover();
    const resizes = new ResizeObserver(() => place(element, trigger));
    resizes.observe(element);
    place(element, trigger);
    element.querySelector<HTMLElement>("input, button")?.focus();
    const closeIfOutside = (event: Event): void => {
      if (!event.composedPath().some((target) => target === element || target === trigger)) onClose();
    };
    addEventListener("pointerdown", closeIfOutside);
    return () => {
      resizes.disconnect();
      removeEventListener("pointerdown", closeIfOutside);
    };
  }, []);
  return popup;
}

function Popup({ trigger, items, onClose }: Opened & Pick<MenuProps, "items">): VNode {
  const popup = usePopup(trigger, onClose);
  const buttons = (): HTMLElement[] => [...(popup.current?.querySelectorAll("button") ?? [])];

  function close(): void {
    trigger.focus();
    onClose();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const all = buttons();
    const at = all.indexOf(document.activeElement as HTMLElement);
    const next = { ArrowDown: (at + 1) % all.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) all.at(next)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={popup}
      class="menu"
      role="menu"
      popover="manual"
      aria-label={trigger.title || trigger.textContent || undefined}
      onKeyDown={onKeyDown}
    >
      <CloseMenu.Provider value={close}>{items()}</CloseMenu.Provider>
    </div>
  );
}

function place(popup: HTMLElement, trigger: HTMLElement): void {
  const { left, top, bottom } = trigger.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = popup;
  const fitsBelow = bottom + offsetHeight + MARGIN < innerHeight;
  popup.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - offsetWidth - MARGIN))}px`;
  popup.style.top = `${fitsBelow ? bottom + 4 : Math.max(MARGIN, top - offsetHeight - 4)}px`;
}

export function MenuGroup({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <fieldset class="menu-group">
      <legend class="soft">{title}</legend>
      {children}
    </fieldset>
  );
}

interface MenuItemProps {
  text: string;
  hint?: string;
  /** Makes the item one of a set of choices. */
  checked?: boolean;
  staysOpen?: boolean;
  onPress: () => unknown;
}

export function MenuItem({ text, hint, checked, staysOpen, onPress }: MenuItemProps): VNode {
  const close = useContext(CloseMenu);
  const role =
    checked === undefined ? { role: "menuitem" as const } : { role: "menuitemradio" as const, "aria-checked": checked };

  function press(): void {
    if (!staysOpen) close();
    void attempt(onPress);
  }

  return (
    <button type="button" class="menu-item row" {...role} onClick={press}>
      <span class="grow one-line">{text}</span>
      {hint && <span class="soft">{hint}</span>}
      {checked && <Check />}
    </button>
  );
}
