"""Who makes what in the Character Workshop."""

import asyncio
from functools import partial

from goodfellow.store.database import Store
from goodfellow.tales.family.heroes.workshop import Makers, Workshop, WorkshopQueues
from goodfellow.tales.studio.cloud.makers import CloudJobs, WorkshopMakers


def open_workshop(store: Store, cloud_jobs: CloudJobs, queues: WorkshopQueues) -> Workshop:
    # The makers' libraries are slow to import, which must hold up neither the start nor a story.
    return Workshop(store, partial(asyncio.to_thread, _chosen_makers, cloud_jobs), queues)


def _chosen_makers(cloud_jobs: CloudJobs) -> Makers:
    local = local_makers()
    chosen = WorkshopMakers(cloud_jobs, local.portraitist, local.animator, local.composer)
    return Makers(local.puppeteer, chosen, chosen, chosen)


def local_makers() -> Makers:
    from goodfellow.tales.studio.music.theme import LocalThemeComposer
    from goodfellow.tales.studio.portrait.portraitist import WatercolorPortraitist
    from goodfellow.tales.studio.puppet.animator import PuppetAnimator
    from goodfellow.tales.studio.puppet.puppeteer import LocalPuppeteer

    return Makers(LocalPuppeteer(), WatercolorPortraitist(), PuppetAnimator(), LocalThemeComposer())
