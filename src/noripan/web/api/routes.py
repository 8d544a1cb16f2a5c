"""Every request, by who may make it."""

from noripan.web.api import drills, games, guest_calls, host_calls, reviews

HOST_CALLS = [*host_calls.CALLS, *drills.CALLS, *games.HOST_CALLS]
GUEST_CALLS = [*guest_calls.CALLS, *reviews.CALLS, *games.GUEST_CALLS]
