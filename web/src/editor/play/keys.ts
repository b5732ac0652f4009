// Turns the keys that the user holds or taps into one order a tick.
import { useLayoutEffect } from "preact/hooks";
import { useModeKeys } from "../../page/hooks";
import type { Order } from "./script";

const orderKeys: Record<string, Order> = { ArrowUp: "north", ArrowRight: "east", ArrowDown: "south", ArrowLeft: "west", " ": "shoot" };

export class HeldKeys {
  private held: Order[] = [];
  /** A key may go down and up between two ticks. */
  private tapped: Order | null = null;

  press(order: Order) {
    if (this.tapped !== "shoot") this.tapped = order;
    // A tick takes one order, so a trigger that stayed down would root the figure to the spot.
    if (order !== "shoot" && !this.held.includes(order)) this.held.push(order);
  }

  release(order: Order) {
    this.held = this.held.filter((other) => other !== order);
  }

  clear() {
    this.held = [];
    this.tapped = null;
  }

  take(): Order {
    const order = this.tapped ?? this.held.at(-1) ?? "wait";
    this.tapped = null;
    return order;
  }
}

/** While the user steers, the arrows, Space and Escape do nothing else, whichever control has the focus. */
export function useSteeringKeys(steering: boolean, heldKeys: HeldKeys, { onOrder, onEscape }: { onOrder: (order: Order) => void; onEscape: () => void }) {
  const orders = Object.entries(orderKeys).map(([key, order]) => [key, () => onOrder(order)] as const);
  useModeKeys(steering ? { ...Object.fromEntries(orders), Escape: onEscape } : null);
  useLayoutEffect(() => {
    if (!steering) return;
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    addEventListener("keyup", ({ key }) => orderKeys[key] && heldKeys.release(orderKeys[key]), options);
    // A key that is let go in another window is never heard of.
    addEventListener("blur", ({ target }) => target === window && heldKeys.clear(), options);
    return () => {
      listening.abort();
      heldKeys.clear();
    };
  }, [steering]);
}
