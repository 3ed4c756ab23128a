# A report with a photo, typed with no server in reach.
Wait+Screen /(?s)J-1.*offline/
Enter
Wait+Screen /Start work/
Type "r"
Wait+Screen /Outcome/
Type "1"
Wait+Screen /Space attaches a file/
Space
Wait+Screen /Attach a file/
Type "compr"
Wait+Screen /(?s)Path compr.*compressor.jpg/
Tab
Wait+Screen /Path \S*compressor.jpg/
Enter
Wait+Screen /compressor.jpg \(300 kB\)/
Tab
Wait+Screen /What you found/
Type "Replaced the contactor."
Down 6
Enter
Wait+Screen /Ready to submit/
Enter
Wait+Screen /(?s)Saved on this device · waiting to sync.*Back to the list/
