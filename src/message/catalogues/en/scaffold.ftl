scaffold_file_exists = this file exists, so nothing was written
    .advice = move it away first
scaffold_not_in_language = there is no example of this kind in { $language }
    .advice = choose { $choices }; students may still use any language that the problem can take
