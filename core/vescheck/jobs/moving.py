"""Taking a sounding from one point to another, without losing anything that was recorded at either."""

from vescheck.jobs.editor import Editor
from vescheck.jobs.model import UNFILED, Job
from vescheck.jobs.versions import flattened

_WHERE = ("location", "elevation_m", "accuracy_m")


def move_sounding(source: Editor, sounding_id: str, target: Editor, point_id: str) -> str:
    """Returns the sounding's id at its new point, whose own sounding is deleted and so can be brought back.

    The new point takes the old one's position if it has none. A point of the unfiled job stands only for its sounding,
    so its notes, hazards and recommendation go too. The old point stays unless all that it held has gone, and it is
    in no photograph or traverse.
    """
    old_id = source.tree.parents[sounding_id]
    if old_id == point_id:
        return sounding_id
    old, new = flattened(source.tree.own(old_id)), flattened(target.tree.own(point_id))
    del old["name"]
    job: Job = source.tree.own(source.tree.job_id)
    unfiled = job.site == UNFILED
    elsewhere = "location" in old and new.get("location", old["location"]) != old["location"]
    for name in () if elsewhere else old.keys() - new.keys():
        if unfiled or name in _WHERE:
            new[name] = old[name]
            target.put(point_id, name, old[name])
    if unfiled and not elsewhere:
        _carry_own_hazards(source, old_id, target)
    all_taken = all(new.get(name) == old[name] for name in old) and source.tree.all_children(old_id) == [sounding_id]
    nothing_left = all_taken and not job.shows(old_id)
    sounding = source.tree.sounding(sounding_id)
    source.delete(old_id if nothing_left else sounding_id, moved=True)
    for replaced in target.tree.children(point_id, "sounding")[-1:]:
        target.delete(replaced)
    return target.add("sounding", point_id, sounding.changed(leave_out=(*sounding.leave_out, old_id)))


def _carry_own_hazards(source: Editor, point_id: str, target: Editor) -> None:
    """A distance from a hazard of the user's own means nothing in a job that lacks the hazard."""
    defined = source.tree.own(source.tree.job_id).own_hazards
    wanted = defined.keys() & source.tree.own(point_id).hazards.keys()
    missing = wanted - target.tree.own(target.tree.job_id).own_hazards.keys()
    target.edit(target.tree.job_id, {f"own_hazards.{key}": defined[key] for key in missing})
