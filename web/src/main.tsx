import { type ComponentType, lazy, StrictMode, Suspense } from "react";
import { createRoot } from "react-dom/client";
import "./styles.css";

const home = { title: "Goodfellow", Page: lazy(() => import("./home/HomePage.tsx")) };
const pages: Record<string, { title: string; Page: ComponentType }> = {
  "/devices": { title: "Tablets and phones · Goodfellow", Page: lazy(() => import("./access/DevicesPage.tsx")) },
  "/tales": { title: "Tales · Goodfellow", Page: lazy(() => import("./tales/mirror/MirrorPage.tsx")) },
  "/tales/books": { title: "My books · Goodfellow", Page: lazy(() => import("./tales/books/BooksPage.tsx")) },
  "/tales/workshop": { title: "Workshop · Goodfellow", Page: lazy(() => import("./tales/workshop/WorkshopPage.tsx")) },
  "/tales/grown-ups": {
    title: "For grown-ups · Goodfellow",
    Page: lazy(() => import("./tales/corner/CornerPage.tsx")),
  },
  "/kiosk": { title: "Kiosk · Goodfellow", Page: lazy(() => import("./kiosk/console/ConsolePage.tsx")) },
  "/kiosk/simple": { title: "Order · Goodfellow", Page: lazy(() => import("./kiosk/customer/CustomerPage.tsx")) },
  "/docs": { title: "API · Goodfellow", Page: lazy(() => import("./reference/ReferencePage.tsx")) },
};

const { title, Page } = pages[location.pathname] ?? home;
document.title = title;

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <Suspense>
      <Page />
    </Suspense>
  </StrictMode>,
);
