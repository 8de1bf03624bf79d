archive_empty_file = the archive is an empty file
    .advice = get a fresh copy of it
archive_unknown_format = this is not a zip, tar, 7z or rar archive
    .advice = open it to see what it is, and give it its true ending
archive_damaged = the archive is damaged or cut short ({ $detail })
    .advice = get a fresh copy of it
archive_header_too_long = an entry's header is too long
archive_sizes_differ = its files do not have their listed sizes
archive_has_password = the archive has a password
    .advice = unpack it by hand, or get a copy without one
archive_needs_memory = the archive needs too much memory to unpack
    .advice = unpack it by hand
archive_too_large = the archive unpacks to more than the limit of { $limit }
    .advice = if it is sound, unpack what is needed by hand
archive_too_many_files = the archive holds more than the limit of { $limit } files
    .advice = if it is sound, unpack what is needed by hand

archive_needs_program = opening this archive needs `{ $program }`, which is not installed
    .advice = install it, or unpack the archive by hand
archive_needs_extractor = { $format ->
        [rar] this is a rar archive, and no installed program can open it
       *[other] this is a { $format } archive with an uncommon compression method, and no installed program can open it
    }
    .advice = install unar, unrar or bsdtar (on Debian: apt install unar), or unpack it by hand
archive_extractor_failed = `{ $program }` could not unpack the archive
    .advice = it may be damaged or have a password

archive_link_refused = the link `{ $link }` { $reason }
    .advice = pack the file itself instead
archive_entry_refused = the entry `{ $name }` { $reason }
    .advice = pack the folder again

# What is wrong with an entry. Each follows its subject.
archive_entry_inside_file = lies inside a file
archive_entry_points_nowhere = points to nothing inside the archive
archive_entry_points_outside = points outside the archive
archive_entry_too_deep = lies too many folders deep
archive_entry_impossible_name = has a name that no file can have
archive_entry_nameless = has no name
archive_entry_name_taken = has another entry's name
archive_entry_special = is not a regular file
archive_entry_link = is a link
archive_entry_twice = is in the archive twice, and only the later copy was taken
