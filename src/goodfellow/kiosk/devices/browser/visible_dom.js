// A function that gives the page's UI tree: only what a person could see now, in viewport pixels.
// As Android's WebView, it keeps class names and styles to itself.
// `getEventListeners` comes from the DevTools command-line API.
((asWebView) => {
  const SKIPPED = new Set(["SCRIPT", "STYLE", "NOSCRIPT", "TEMPLATE", "HEAD", "BR", "OPTION"]);
  const PICTURES = new Set(["IMG", "svg", "CANVAS", "VIDEO"]);
  const PRESSABLE = "a[href],button,summary,[role=button],[role=tab],[role=radio],[role=checkbox],[role=option]";
  const TOGGLE = "input[type=radio],input[type=checkbox]";
  const PRESS_EVENTS = ["click", "mousedown", "mouseup", "pointerdown", "pointerup", "touchstart", "touchend"];
  const CHOSEN = /(^|[\s_-])(active|selected|checked|chosen|current|picked|on|sel|active[_-]\w+)($|\s)/i;
  const NOT_FOR_TOUCH = /^(aos|wow|i18n|lang|translate|testid|step|label|v[-A-Z]|en$|ko$)/;
  const NAMED = /name|title/i;
  const COLOURS = ["backgroundColor", "borderTopColor", "borderRightColor", "borderBottomColor", "borderLeftColor"];
  const MOTION = /^(transform|translate|scale|rotate|top|left|right|bottom|margin)/;
  const MAX_NODES = 3000;
  const MAX_TEXT = 500;
  let count = 0;
  const cutLinesPx = [];
  const colours = new Map();

  // The cut may leave half of an emoji, which is not valid text.
  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim().slice(0, MAX_TEXT).replace(/\p{Surrogate}/gu, "");
  const edges = (rect) => [rect.left, rect.top, rect.right, rect.bottom];
  const cut = (a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
  const join = (a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
  const area = (box) => Math.max(0, box[2] - box[0]) * Math.max(0, box[3] - box[1]);
  const isClear = (colour) => colour === "transparent" || /(^rgba\(.*,|\/) 0\)$/.test(colour);
  const movesForEver = ({ effect }) =>
    effect.getComputedTiming().endTime === Infinity &&
    !effect.pseudoElement &&
    effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => MOTION.test(name)));

  function readDocument(document, originX, originY) {
    const view = document.defaultView;
    const viewport = [0, 0, view.innerWidth, view.innerHeight];
    const looping = new Set(document.getAnimations().filter(movesForEver).map(({ effect }) => effect.target));
    const styleOf = (element) => view.getComputedStyle(element);
    const placed = (box) => box.map((edge, side) => Math.round(edge + (side % 2 ? originY : originX)));

    function hides(cover) {
      if (!cover.checkVisibility({ opacityProperty: true })) return false;
      const style = styleOf(cover);
      const painted = !isClear(style.backgroundColor) || PICTURES.has(cover.tagName);
      const whole = area(cut(edges(cover.getBoundingClientRect()), viewport)) > area(viewport) * 0.8;
      // A clear sheet over the whole page takes every touch, so what is under it is out of reach.
      return painted || style.backgroundImage !== "none" || (whole && style.position === "fixed");
    }

    function isUncovered(element, box) {
      const [x, y] = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
      const stack = element.getRootNode().elementsFromPoint(x, y);
      let own = stack.indexOf(element);
      if (own < 0) {
        const [left, top, right, bottom] = edges(element.getBoundingClientRect());
        const spills = x < left || x >= right || y < top || y >= bottom;
        // Hit-testing skips what takes no touches and what spills out of its box. Anything else was clipped away.
        if (!spills && styleOf(element).pointerEvents !== "none") return stack.some((hit) => element.contains(hit));
        own = stack.findIndex((hit) => hit.contains(element));
      }
      const isKin = (hit) =>
        element.contains(hit) || hit.contains(element) || (stack[own] !== element && hit.parentNode === element.parentNode);
      return !stack.slice(0, own).some((hit) => !isKin(hit) && hides(hit));
    }

    function readText(textNode, parent, clip) {
      const text = tidy(textNode.data);
      if (!text) return [];
      const range = document.createRange();
      range.selectNodeContents(textNode);
      const lines = [...range.getClientRects()].map(edges).filter(area);
      const shown = lines.map((line) => cut(line, clip)).filter((part, at) => area(part) > area(lines[at]) * 0.6);
      const box = shown.length && shown.reduce(join);
      if (!box || !isUncovered(parent, box)) {
        // A header that stays in place hides what scrolls under it, as the panel's edge does.
        const isAbove = lines.length && lines[0][1] < (box ? (clip[1] + clip[3]) / 4 : clip[1]);
        if (isAbove && /\p{L}{2}/u.test(text)) cutLinesPx.push(lines[0][3] - lines[0][1]);
        return [];
      }
      const style = styleOf(parent);
      if (isClear(style.color) || style.textDecorationLine.includes("line-through")) return [];
      // Icon fonts spell a picture as a word.
      if (!asWebView && /material-(icons|symbols)/.test(parent.className)) return [{ box: placed(box), role: "image", hint: text }];
      const heading = Boolean(parent.closest("h1,h2,h3,h4,h5,h6")) || NAMED.test(parent.getAttribute("class") ?? "");
      return [{ box: placed(box), role: "text", text, heading, line_px: lines[0][3] - lines[0][1] }];
    }

    function roleOf(element, style) {
      if (element.matches("select")) return "select";
      if (element.matches(TOGGLE)) return "toggle";
      if (element.matches("button,input[type=button],input[type=submit],input[type=reset]")) return "button";
      if (element.matches("input:not([type=image]),textarea")) return "field";
      const isBackdrop = style.backgroundImage.startsWith("url") && !element.textContent.trim();
      return PICTURES.has(element.tagName) || element.matches("input") || isBackdrop ? "image" : "group";
    }

    function isPressable(element, style) {
      if (element.matches(PRESSABLE) || element.matches("input,select,textarea") || element.onclick) return true;
      if (element.matches("label") && element.control?.matches(TOGGLE)) return true;
      if (style.cursor === "pointer" && element.parentElement && styleOf(element.parentElement).cursor !== "pointer") {
        return true;
      }
      return listens(element) || isDelegated(element);
    }

    function listens(target) {
      const listeners = getEventListeners(target);
      return PRESS_EVENTS.some((name) => listeners[name]);
    }

    // One listener further out may serve every tile, and tell them apart by their data.
    function isDelegated(element) {
      const hasData = Object.keys(element.dataset ?? {}).some((name) => !NOT_FOR_TOUCH.test(name));
      if (!hasData || element.querySelector(`${PRESSABLE},input,select`)) return false;
      const isOneOfSeveral = [element.previousElementSibling, element.nextElementSibling].some(
        (peer) => peer && Object.keys(peer.dataset ?? {}).join() === Object.keys(element.dataset).join(),
      );
      for (let outer = element.parentNode; outer && isOneOfSeveral; outer = outer.parentNode) {
        if (outer.onclick || listens(outer)) return true;
      }
      return false;
    }

    function isChosen(element) {
      const toggle = element.matches("label") ? element.control : element;
      if (toggle?.matches(TOGGLE)) return toggle.checked;
      const marked = "[aria-selected=true],[aria-pressed=true],[aria-checked=true],[aria-current]";
      if (asWebView) return element.matches(marked);
      return element.matches(marked) || CHOSEN.test(element.getAttribute("class") ?? "") || standsOut(element);
    }

    // Pages styled by utility classes mark the chosen one of a set by its colours alone.
    function standsOut(element) {
      const peers = [...(element.parentElement?.children ?? [])].filter((peer) => peer.tagName === element.tagName);
      if (peers.length < 3 || peers.length > 16 || !element.matches(`${PRESSABLE},label`)) return false;
      const others = new Set(peers.filter((peer) => peer !== element).map(coloursOf));
      return others.size === 1 && !others.has(coloursOf(element));
    }

    // As they will be once they have faded in, which is not waited for.
    function coloursOf(element) {
      if (!colours.has(element)) {
        const style = styleOf(element);
        const fades = element.getAnimations().filter((animation) => animation.transitionProperty);
        const ends = Object.assign({}, ...fades.map((fade) => fade.effect.getKeyframes().at(-1)));
        colours.set(element, COLOURS.map((name) => ends[name] ?? style[name]).join());
      }
      return colours.get(element);
    }

    function leadsOffsite(element) {
      const submits = element.matches("button,input") && /submit|image/.test(element.type) && element.form;
      const action = submits && (element.getAttribute("formaction") ?? submits.getAttribute("action"));
      const address = action || element.closest("a[href]")?.getAttribute("href");
      if (!address || !/^\s*(https?:)?\/\//i.test(address)) return false;
      const link = Object.assign(document.createElement("a"), { href: address });
      return link.hostname !== view.location.hostname;
    }

    function hintOf(element) {
      if (asWebView) return element.id;
      // An icon whose font did not load has no size, but its class still says what it is.
      const icons = [...element.children].filter((child) => child.matches("i:empty,span:empty"));
      const picture = element.matches("img") && !element.src.startsWith("data:") ? element.getAttribute("src") : "";
      const names = [element, ...icons].flatMap((part) => [part.id, part.getAttribute("class")]);
      const link = element.matches("a[href]") && element.getAttribute("href").split("/").pop();
      const kind = element.matches("canvas") && "canvas";
      return tidy([kind, ...names, link, picture?.split("/").pop()].filter(Boolean).join(" "));
    }

    function labelOf(control) {
      const pieces = [...(control.labels?.[0]?.childNodes ?? [])].filter((piece) => !piece.contains(control));
      return tidy(pieces.map((piece) => piece.textContent).join(" "));
    }

    function scrollsOf(element, style) {
      const isPage = element === document.documentElement;
      const scroller = isPage ? document.scrollingElement : element;
      if (!isPage && element === document.scrollingElement) return [];
      const pageStyle = style.overflowY === "visible" && document.body ? styleOf(document.body) : style;
      const allows = (axis) => (isPage ? !/hidden|clip/.test(pageStyle[axis]) : /auto|scroll/.test(style[axis]));
      const more = {
        up: allows("overflowY") && scroller.scrollTop,
        down: allows("overflowY") && scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop,
        left: allows("overflowX") && scroller.scrollLeft,
        right: allows("overflowX") && scroller.scrollWidth - scroller.clientWidth - scroller.scrollLeft,
      };
      return Object.keys(more).filter((direction) => more[direction] > 4);
    }

    function readChildren(element, style, rect, clip) {
      if (element.matches("iframe")) {
        const inner = element.contentDocument;
        const shown = inner?.documentElement && isUncovered(element, cut(rect, clip));
        return shown ? [readDocument(inner, originX + rect[0], originY + rect[1])] : [];
      }
      if (element.matches("select,textarea,svg:not(:has(text))")) return [];
      const clips = style.overflow !== "visible" && style.display !== "inline" && !element.matches("html,body");
      const inside = clips ? cut(clip, rect) : clip;
      const slotted = element.assignedNodes?.() ?? [];
      const children = slotted.length ? slotted : [...(element.shadowRoot ?? element).childNodes];
      return children.flatMap((child) => {
        if (child.nodeType === Node.ELEMENT_NODE) return readElement(child, inside);
        const shows = child.nodeType === Node.TEXT_NODE && style.visibility === "visible";
        return shows ? readText(child, element, inside) : [];
      });
    }

    function readElement(element, outerClip) {
      if (SKIPPED.has(element.tagName) || count > MAX_NODES) return [];
      const style = styleOf(element);
      // A clear button over a picture is how some pages make the picture touchable.
      const isClearButton = element.matches("button:empty,a:empty") && style.pointerEvents !== "none";
      if (style.display === "none" || (Number(style.opacity) < 0.05 && !isClearButton)) return [];
      // These escape their parents' clipping; hit-testing still catches the ones that do not.
      const clip = /fixed|absolute/.test(style.position) ? viewport : outerClip;
      const rect = edges(element.getBoundingClientRect());
      const cutBefore = cutLinesPx.length;
      const children = readChildren(element, style, rect, clip);
      const own = cut(rect, clip);
      const role = roleOf(element, style);
      const clickable = (children.length || area(own)) && isPressable(element, style);
      const isLeaf = (role !== "group" || clickable) && style.visibility === "visible" && area(own) > area(rect) * 0.3;
      if (!children.length && !(isLeaf && isUncovered(element, own))) return [];
      count += 1;
      const hasValue = element.matches("input,textarea") && !/toggle|image/.test(role) && element.type !== "password";
      const label = ["aria-label", "alt", "title", "placeholder"].map((name) => element.getAttribute(name));
      if (/field|select|toggle/.test(role)) label.unshift(labelOf(element));
      return [
        {
          box: area(own) ? placed(own) : children.map((child) => child.box).reduce(join),
          role,
          text: tidy(role === "select" ? element.selectedOptions[0]?.label : hasValue ? element.value : ""),
          description: tidy(label.find(Boolean)),
          hint: hintOf(element),
          cut_line_px: Math.max(0, ...cutLinesPx.slice(cutBefore)),
          clickable: Boolean(clickable),
          enabled: !element.matches(`:disabled,[aria-disabled=true]${asWebView ? "" : ",.disabled"}`),
          selected: isChosen(element),
          offsite: Boolean(clickable) && leadsOffsite(element),
          scrolls: scrollsOf(element, style),
          choices: role === "select" ? [...element.options].map((option) => tidy(option.label)) : [],
          looping: looping.has(element),
          children,
        },
      ];
    }

    const [page] = readElement(document.documentElement, viewport);
    return { ...page, box: placed(viewport), clickable: false };
  }

  return readDocument(document, 0, 0);
});
