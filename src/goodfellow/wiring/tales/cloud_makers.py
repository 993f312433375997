"""Google's makers of pictures, videos and music. Nothing of theirs is imported until a grown-up chooses one."""

from functools import partial
from typing import TYPE_CHECKING

from goodfellow.core.settings import Settings
from goodfellow.tales.family.privacy.providers import Job, Providers
from goodfellow.tales.studio.cloud.job import CloudJob
from goodfellow.tales.studio.cloud.makers import Artist, CloudJobs, Deadlines, Musician
from goodfellow.tales.studio.ports import Animator
from goodfellow.wiring.tales.providers import is_veo, maker_access

if TYPE_CHECKING:
    from goodfellow.tales.studio.cloud.service import Service


def open_cloud_jobs(settings: Settings, providers: Providers, deadlines: Deadlines | None = None) -> CloudJobs:
    waits = deadlines or Deadlines()

    def artist() -> Artist:
        from goodfellow.tales.studio.cloud.gemini import GeminiArtist

        return GeminiArtist(_service("pictures", settings, providers))

    def animator() -> Animator:
        from goodfellow.tales.studio.cloud.animators import OmniAnimator, VeoAnimator

        service = _service("video", settings, providers)
        return VeoAnimator(service, waits.poll_s) if is_veo(service.model) else OmniAnimator(service)

    def musician() -> Musician:
        from goodfellow.tales.studio.cloud.lyria import LyriaMusician

        return LyriaMusician(_service("music", settings, providers))

    return CloudJobs(
        CloudJob(partial(providers.may_send, "pictures"), artist),
        CloudJob(partial(providers.may_send, "video"), animator),
        CloudJob(partial(providers.may_send, "music"), musician),
        waits,
    )


def _service(job: Job, settings: Settings, providers: Providers) -> "Service":
    from goodfellow.tales.studio.cloud.service import Service

    return Service(maker_access(job, settings), partial(providers.may_send, job))
