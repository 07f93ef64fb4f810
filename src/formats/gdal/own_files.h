// Makes GDAL reach the disk through platform/ instead of by its own calls. On Windows its own keep
// a map open for as long as it is on show, so that its editor cannot save it, and keep an
// interrupted draft from being removed.
#pragma once

void own_files_install(void);
