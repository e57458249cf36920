import type { ReactNode } from "react";

const PATHS = {
  send: "M12 19V5M6 11l6-6 6 6",
  stop: "M7 7h10v10H7z",
  next: "M5 12h14M13 6l6 6-6 6",
  out: "M8 16 17 7M9 7h8v8",
  check: "m5 13 4.5 4.5L19 7",
  alert: "M12 4 2.5 20h19zM12 10v4M12 17v.1",
  lens: "M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0M16 16l5 5",
  grocery: "M3 10h18l-2 10H5zM8 10l3-6M16 10l-3-6M9.5 14v2.5M14.5 14v2.5",
  noodles: "M3 12h18c0 4-2.5 6-5 7v1.5H8V19c-2.5-1-5-3-5-7M7 12V5.5M10.5 12V5M4 6l17-3M14 8l7-1",
  flowers:
    "M12 21v-8M7 4l2.5 2L12 3l2.5 3L17 4v4a5 5 0 0 1-10 0zM12 21c0-3 3-5 7-5 0 3-3 5-7 5M12 21c0-3-3-5-7-5 0 3 3 5 7 5",
  stays: "M3 11l9-7 9 7M5.5 9.5V20h13V9.5M10 20v-4a2 2 0 0 1 4 0v4",
  other: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
};

export function Icon({ name }: { name: keyof typeof PATHS }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
