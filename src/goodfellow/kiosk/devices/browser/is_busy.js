// A function that says whether the page is still loading, or in a transition that bears on its UI tree.
(() => {
  const LONGEST_TRANSITION_MS = 1500;
  const LONGEST_LOAD_MS = 5000;
  const PAINT = /color$|shadow$|filter$|radius$|^outline|^background-position|^fill$|^stroke$/i;
  const NOT_PROPERTIES = new Set(["offset", "computedOffset", "easing", "composite"]);

  function isMoving(animation) {
    const { effect } = animation;
    // One that scrolling drives ends at a percentage, which is not brief either.
    const isBrief = effect.getComputedTiming().endTime <= LONGEST_TRANSITION_MS;
    if (animation.playState !== "running" || !isBrief) return false;
    const keys = animation.transitionProperty ? [animation.transitionProperty] : effect.getKeyframes().flatMap(Object.keys);
    // A ripple or a glow moves nothing that is read or touched.
    const isOrnament = /before|after/.test(effect.pseudoElement ?? "");
    return !isOrnament && keys.some((key) => !NOT_PROPERTIES.has(key) && !PAINT.test(key));
  }

  // A picture may hold words, or push down what follows it. Some pages ask for a missing one for ever.
  function isComing(image) {
    if (image.complete || image.loading === "lazy" || !image.src.startsWith(location.origin)) return false;
    const hasFailed = performance.getEntriesByName(image.src).some((entry) => entry.responseStatus >= 400);
    return !hasFailed && image.checkVisibility() && image.getBoundingClientRect().top < innerHeight;
  }

  // Buttons do nothing until their scripts have run, but a picture that never arrives must not hold up every look.
  const isYoung = document.readyState !== "complete" && performance.now() < LONGEST_LOAD_MS;
  const isLoading = document.readyState === "loading" || isYoung || [...document.images].some(isComing);
  return isLoading || document.getAnimations().some(isMoving);
});
