"""Who makes what in the Character Workshop."""

import asyncio
from functools import partial

from goodfellow.store.database import Store
from goodfellow.tales.family.hero_workshop import Benches, Makers, Workshop
from goodfellow.tales.studio.cloud.commissioned import Commissions, WorkshopMakers


def open_workshop(store: Store, commissions: Commissions, benches: Benches) -> Workshop:
    # The makers' libraries are slow to import, which must hold up neither the start nor a story.
    return Workshop(store, partial(asyncio.to_thread, _chosen_makers, commissions), benches)


def _chosen_makers(commissions: Commissions) -> Makers:
    local = local_makers()
    chosen = WorkshopMakers(commissions, local.portraitist, local.animator, local.composer)
    return Makers(local.puppeteer, chosen, chosen, chosen)


def local_makers() -> Makers:
    from goodfellow.tales.studio.animator import PuppetAnimator
    from goodfellow.tales.studio.music.theme import LocalThemeComposer
    from goodfellow.tales.studio.portrait.portraitist import WatercolorPortraitist
    from goodfellow.tales.studio.puppet.puppeteer import LocalPuppeteer

    return Makers(LocalPuppeteer(), WatercolorPortraitist(), PuppetAnimator(), LocalThemeComposer())
