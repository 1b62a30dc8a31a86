"""The files, folders and revisions that front matter names."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..caching import Memo
from ..files import MAX_BYTES, OUTSIDE, Source, is_inside, neighbours, read_source, source_of
from ..formats.settings import Settings
from ..model import Location, refusal
from ..sources.git import FULL_HISTORY, GitError, Repository
from ..sources.privacy import Privacy
from ..sources.trees import MAX_ENTRIES, FolderTree, TooManyFiles, Tree, folder_tree, git_tree, mode_in
from ..suggest import hint
from .lookup import Catalog
from .withheld import dot_files_note, is_example, private_link, why_nothing_is_left

_GIT = "git:"


@contextmanager
def blamed_on(where: Location) -> Iterator[None]:
    """Turns an error in reading a repository or a folder into an InputError at the line that named it."""
    try:
        yield
    except GitError as error:
        raise refusal(where, str(error)) from None
    except TooManyFiles:
        message = f"This holds over {MAX_ENTRIES:,} files. Name a folder in it, as in `git:v1:src`."
        raise refusal(where, message, "limit") from None
    except OSError as error:
        raise refusal(where, f"{Path(error.filename or '').name} cannot be read: {error.strerror}.") from None


def path_named(settings: Settings, key: str) -> Path:
    written = getattr(settings.values, key).replace("\\", "/")
    return Path(os.path.normpath(settings.where(key).path.parent / written))


def _itself(repository: Repository) -> Repository:
    return repository


class References:
    """Reads what front matter names, and records in the catalog what each example was made from. Close it after use."""

    def __init__(self, catalog: Catalog, roots: tuple[Path, ...], memo: Memo) -> None:
        self.catalog = catalog
        self.roots = roots
        self.memo = memo
        self.privacy = Privacy(catalog.folder, is_example)
        self._repositories: dict[Path, Repository] = {}
        self._folders: dict[tuple[Path, tuple[str, ...]], FolderTree] = {}

    def close(self) -> None:
        for repository in self._repositories.values():
            repository.close()

    def inside(self, path: Path, where: Location) -> Path:
        if path not in self.catalog.texts and not is_inside(path, self.roots):
            raise refusal(where, f"'{path.name}' {OUTSIDE}")
        return path

    def named(self, path: Path, where: Location) -> Path:
        """Returns a path that the author wrote.

        Raises InputError if it is outside the project, or links to a private file.
        """
        with blamed_on(where):
            if reason := self.privacy.why_target_withheld(self.inside(path, where)):
                self.watch(path.resolve().parent, False)
                raise refusal(where, private_link(path, reason))
        return path

    def neighbours(self, path: Path, written: str) -> list[str]:
        """Returns the names near a missing file that a hint may offer.

        Private ones are left out, since pages show hints.
        """
        names = neighbours(path, written)
        with suppress(OSError):
            return [name for name in names if not self.privacy.why_withheld(path.parent, name.rpartition("/")[2])]
        return []

    def watch(self, folder: Path, is_deep: bool) -> None:
        """Has `serve` watch the folder, and the files that hold its ignore rules."""
        watched = self.catalog.watched
        watched[folder] = is_deep or watched.get(folder, False)
        watched.update(dict.fromkeys(self.privacy.rule_files(folder), False))

    def note_dot_files(self, top: Path, withheld: Iterable[str], mend: str) -> None:
        notes = dot_files_note(top, withheld, self.privacy.checkouts.holding(top), mend)
        self.catalog.notes += [note for note in notes if note not in self.catalog.notes]

    def file(self, name: str, settings: Settings, key: str) -> Source:
        where, written = settings.where(key), getattr(settings.values, key)
        path = self.named(path_named(settings, key), where)
        self.catalog.sources[name].add(path)
        if os.path.isdir(path):
            raise refusal(where, f"'{written}' is a folder, but `{key}` takes a file. Name one in it.")
        if not os.path.exists(path):  # Path.exists raises on an overlong name.
            advice = hint(written, self.neighbours(path, written), "Give a path from this file.")
            raise refusal(where, f"There is no file '{written}'. {advice}")
        is_ours = key == "base" and path.is_relative_to(self.catalog.folder)
        if is_ours and is_example(path) and self.privacy.ignores(path.resolve()):
            raise refusal(where, f"Git ignores the example '{written}', so it is left out. `git add -f` it.", "base")
        return self.read(path)

    def read(self, path: Path) -> Source:
        """Returns the file with the line ends and mode that git would commit."""
        source = self.catalog.texts.get(path) or read_source(path)
        checkout = self.privacy.checkouts.holding(path.parent)
        if "\r\n" in source.ends and checkout.has_local_ends(path):
            ends = tuple(end.replace("\r\n", "\n") for end in source.ends)
            source = source._replace(ends=ends, saved=source.saved._replace(crlf=False))
        self.catalog.texts[path] = source._replace(saved=source.saved._replace(executable=checkout.is_executable(path)))
        return self.catalog.texts[path]

    def side(self, name: str, settings: Settings, key: str) -> Source | Tree:
        """Returns the file, folder or revision that `key` names, which is `before` or `after`."""
        written, path = getattr(settings.values, key), path_named(settings, key)
        with blamed_on(settings.where(key)):
            if written.lower().startswith(_GIT):
                return self._in_git(settings, key, *written[len(_GIT) :].partition(":")[::2])
            if os.path.isdir(path):
                return self.folder(self.named(path, settings.where(key)), settings, key)
        return self.file(name, settings, key)

    def folder(self, path: Path, settings: Settings, key: str) -> FolderTree:
        asked = (path, settings.values.files)
        if asked not in self._folders:
            self.watch(path, True)
            tree = self._folders[asked] = folder_tree(*asked, self.roots, self.privacy)
            self.note_dot_files(path, dict(tree.withheld), "`git add` it or name it in `files`")
            names = [*dict(tree.withheld), *(entry.name for entry in tree.entries)]
            for link in filter(os.path.islink, map(tree.place, names)):
                self.catalog.watched.update(dict.fromkeys(self.privacy.rule_files(link), False))
        tree = self._folders[asked]
        reasons = {reason for _, reason in tree.withheld}
        # A first step may well start from a folder that is empty but for a `.gitkeep`.
        if not tree.entries and ("ignored" in reasons or (reasons and key != "before")):
            cause = why_nothing_is_left(reasons, self.privacy.checkouts.holding(path))
            advice = "Add them with `git add -f`, or give each one's path in `files`."
            raise refusal(settings.where(key), f"No file of the folder '{path.name}' is published: {cause}. {advice}")
        return tree

    def note_use(self, name: str, side: Source | Tree | None) -> None:
        if isinstance(side, FolderTree):
            self.catalog.sources[name].update([side.folder, *(side.place(entry.name) for entry in side.entries)])
        if isinstance(side, Source) and side.location.path in self.catalog.texts:
            self.catalog.sources[name].add(side.location.path)
        elif side:
            self.catalog.stamps.setdefault(name, set()).add(repr(side))

    def repository(self, settings: Settings, key: str) -> Repository:
        folder = settings.where(key).path.parent
        if settings.values.repo:
            folder = self.inside(path_named(settings, "repo"), settings.where("repo"))
            if not os.path.isdir(folder):
                nearby = self.neighbours(folder, settings.values.repo)
                advice = hint(settings.values.repo, nearby, "Give a path from here.")
                raise refusal(settings.where("repo"), f"There is no folder '{settings.values.repo}'. {advice}")
        if folder not in self._repositories:
            # Cached trees hold on to a repository, so the same object must serve every build.
            repository = self._repositories[folder] = self.memo(_itself, Repository.holding(folder))
            self.catalog.git_folders.update(repository.folders)
        return self._repositories[folder]

    def commit_id(self, repository: Repository, revision: str, where: Location) -> str:
        if found := revision and repository.find(f"{revision}^{{commit}}"):
            return found.id
        if repository.is_shallow:
            raise refusal(where, f"This clone is shallow, and lacks the revision '{revision}'. {FULL_HISTORY}")
        advice = hint(revision, repository.names(), "Give a tag, branch or commit, and fetch it if need be.", cutoff=50)
        raise refusal(where, f"The repository has no revision '{revision}'. {advice}")

    def _in_git(self, settings: Settings, key: str, revision: str, path: str) -> Source | Tree:
        repository, where = self.repository(settings, key), settings.where(key)
        revision, path = revision.strip(), path.strip().replace("\\", "/").removeprefix("./").strip("/")
        top = repository.commit(self.commit_id(repository, revision, where)).tree
        label = f"{_GIT}{revision}:"
        found = repository.find(f"{top}:{'' if path == '.' else path}")
        if not found:
            names = [entry.name for entry in git_tree(repository, label, top, (), self.memo).entries]
            if path in names:
                raise repository.incomplete()
            advice = hint(path, names, "Give a path from the repository's root.")
            raise refusal(where, f"The revision '{revision}' has no '{path}'. {advice}")
        if found.kind == "tree":
            return git_tree(repository, label + (path and f"{path}/"), found.id, settings.values.files, self.memo)
        if found.size > MAX_BYTES:
            raise refusal(where, f"'{path}' is over 1 MiB. Show a smaller file.", "limit")
        parent, _, name = path.rpartition("/")
        holder = repository.find(f"{top}:{parent}")
        mode = mode_in(repository, holder.id, name) if holder else "file"
        if mode in ("link", "submodule"):
            raise refusal(where, f"'{path}' is a {mode} in the revision '{revision}'. Name a file.")
        return source_of(repository.read(found.id), repository.root / f"{label}{path}", mode == "executable")
