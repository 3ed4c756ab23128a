# The README's recording: `vhs demo.tape`, with jobsheet on the PATH. `cargo test` plays it too.
Output assets/demo.gif
Set FontSize 15
Set FontFamily "DejaVu Sans Mono"
Set Width 940
Set Height 540
Set Padding 12
Set Framerate 10
Set CursorBlink false
Set TypingSpeed 70ms
Set Theme { "background": "#1c1c1c" }

Hide
Type "jobsheet demo" Enter
Wait+Screen /WO-1052/
Show
Sleep 2s

# An emergency arrives, and is accepted.
Type "U" Wait+Screen /!!! EMERGENCY !!!/ Sleep 2.5s
Type "N" Wait+Screen /food is inside/ Sleep 2s
Type "a" Wait+Screen /(?s)Walk-in freezer.*accepted/ Sleep 1.5s

# The signal goes, and the work goes on.
Type "L" Wait+Screen /offline/ Sleep 1s
Type "/chiller trips" Wait+Screen /1 of 1/ Sleep 400ms
Enter Wait+Screen /Earlier visits/ Sleep 2s
Type "r" Wait+Screen /Outcome/ Sleep 800ms
Type "1" Wait+Screen /Outcome . +Completed/ Sleep 300ms Enter Wait+Screen /Phase to phase/ Sleep 300ms
Type "402" Enter Wait+Screen /402[ ┃│]*\n.*Water in.*\n.*a number/ Sleep 200ms
Type "12,5" Enter Wait+Screen /12.5[ ┃│]*\n.*Water out.*\n.*a number/ Sleep 200ms
Type "7" Enter Wait+Screen /Good/ Sleep 500ms
Type "3" Wait+Screen /○ Yes/ Sleep 300ms
Type "2" Wait+Screen /Cleaned the coil/ Sleep 300ms
Type "1" Wait+Screen /\[x\]/ Sleep 300ms
Enter Sleep 300ms Space Wait+Screen /Attach a file/
Type "gau" Wait+Screen /(?s)Path gau.*▀/ Sleep 1.2s
Enter Wait+Screen /gauge.jpg \(/ Sleep 400ms
Tab Wait+Screen /What you found/
Type@30ms "Coil was blocked with leaves. Washed it." Sleep 400ms
Ctrl+R Wait+Screen /Ready to submit/ Sleep 1.5s
Enter Wait+Screen /(?s)Saved on this device · waiting to sync.*Back to the list/ Sleep 2s

# The signal returns, slowly. The report is green once the server says so, and its original follows.
Type "o" Wait+Screen /On its way/ Sleep 1.5s
Type "S" Wait+Screen /link is slow/ Sleep 400ms
Type "L" Wait+Screen@60s /confirmed +Report/
Wait+Screen@60s /(?s)confirmed +gauge.jpg at full size.*Nothing waiting/ Sleep 1.5s

# The office cancels a job while it is being done. Both sides are kept.
Type "S" Wait+Screen /fast again/
Type "1" Wait+Screen /WO-1041/ Wait+Screen /r report|clear search/ Sleep 300ms
Type "/cold room" Wait+Screen /1 of 1/ Sleep 400ms
Enter Wait+Screen /hinge side/ Sleep 500ms
Type "L" Wait+Screen /offline/ Sleep 400ms
Type "X" Wait+Screen /has cancelled WO-1042/ Sleep 1.5s
Type "r" Wait+Screen /Outcome/ Sleep 300ms
Type "1" Wait+Screen /Space attaches/ Sleep 200ms Enter Wait+Screen /What you found/
Type@30ms "Fitted a new gasket." Sleep 300ms
Ctrl+R Wait+Screen /Ready to submit/ Sleep 500ms
Enter Wait+Screen /Back to the list/ Sleep 700ms
Type "L" Wait+Screen /See why/ Sleep 1s
Enter Wait+Screen /What the server says now/ Sleep 4s
Type "A" Wait+Screen /Accepted by the office/ Sleep 2.5s

Hide
Type "q"
Wait
