import {
  BadgeCheck,
  House,
  ListChecks,
  Mail,
  ReceiptText,
  ScrollText,
  Settings,
  Siren,
  Users,
  type LucideIcon,
} from "lucide-react";

export interface Destination {
  href: string;
  label: string;
  icon: LucideIcon;
  keys: string;
}

export const DESTINATION_GROUPS: { label?: string; destinations: Destination[] }[] = [
  {
    destinations: [
      { href: "/", label: "Home", icon: House, keys: "g h" },
      { href: "/emails", label: "Emails", icon: Mail, keys: "g e" },
      { href: "/review", label: "Review", icon: ListChecks, keys: "g r" },
      { href: "/contracts", label: "Contracts", icon: ScrollText, keys: "g c" },
    ],
  },
  {
    label: "Evidence",
    destinations: [
      { href: "/incidents", label: "Incidents", icon: Siren, keys: "g i" },
      { href: "/fix-claims", label: "Fix claims", icon: BadgeCheck, keys: "g f" },
      { href: "/receipts", label: "Receipts", icon: ReceiptText, keys: "g l" },
    ],
  },
  {
    label: "Manage",
    destinations: [
      { href: "/audiences", label: "Audiences", icon: Users, keys: "g a" },
      { href: "/settings", label: "Settings", icon: Settings, keys: "g s" },
    ],
  },
];
