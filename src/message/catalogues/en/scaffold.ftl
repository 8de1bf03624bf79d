scaffold_file_exists = this file exists, so nothing was written
    .advice = move it away first
