package ptahydb.workbench.cli;

import java.time.Instant;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import ptahydb.workbench.Failure;
import ptahydb.workbench.migrate.Metadata;

@Command(name = "tag", description = "Name a version, or list the names.")
final class TagCommand extends MigrationCommand {

  @Parameters(arity = "0..1", paramLabel = "NAME", description = "The tag (default: list all).")
  Optional<String> name = Optional.empty();

  @Option(names = "--version", paramLabel = "N", description = "Its version (default: current).")
  Optional<Long> version = Optional.empty();

  @Option(names = "--delete", description = "Remove the tag.")
  boolean delete;

  @Override
  public void run() {
    Optional<String> tag = name.map(TagCommand::checked);
    if (tag.isEmpty() && (delete || version.isPresent())) {
      throw new Failure("--delete and --version need the name of a tag");
    }
    withStorage(storage -> {
      Metadata tags = storage.tags();
      if (tag.isEmpty()) {
        tags.read()
            .getTagsList()
            .forEach(one -> out().println(one.getName() + " " + one.getVersion()));
      } else if (delete) {
        remove(tags, tag.get());
      } else {
        record(tags, tag.get(), version.orElseGet(storage.history()::currentVersion));
      }
    });
  }

  static String checked(String name) {
    if (!name.strip().matches("\\S{1,255}")) {
      throw new Failure("a tag is one word of at most 255 characters");
    }
    return name.strip();
  }

  private void record(Metadata tags, String tag, long at) {
    Instant now = Instant.now();
    tags.prepare();
    tags.write(request ->
        request
            .getPutTagBuilder()
            .setName(tag)
            .setVersion(at)
            .setRecordedAtSeconds(now.getEpochSecond())
            .setRecordedAtNanos(now.getNano()));
    out().println("Tagged version " + at + " as " + tag);
  }

  private void remove(Metadata tags, String tag) {
    tags.prepare();
    if (!tags.write(request -> request.setDeleteTag(tag)).getDeleted()) {
      throw new Failure("the database has no tag %s", tag);
    }
    out().println("Removed the tag " + tag);
  }
}
