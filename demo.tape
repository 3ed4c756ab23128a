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
Sleep 2.5s

# The signal goes, and the work goes on.
Type "L" Wait+Screen /offline/ Sleep 1.5s
Enter Wait+Screen /Earlier visits/ Sleep 2.5s
Type "s" Wait+Screen /working/ Sleep 1s
Type "r" Wait+Screen /Outcome/ Sleep 1s
Type "1" Wait+Screen /Outcome . +Completed/ Sleep 500ms Enter Wait+Screen /Phase to phase/ Sleep 500ms
Type "402" Enter Wait+Screen /402 *\n.*Water in.*\n.*a number/ Sleep 300ms
Type "12,5" Enter Wait+Screen /12.5 *\n.*Water out.*\n.*a number/ Sleep 300ms
Type "7" Enter Wait+Screen /Good/ Sleep 700ms
Type "3" Wait+Screen /○ Yes/ Sleep 500ms
Type "2" Wait+Screen /Cleaned the coil/ Sleep 500ms
Type "1" Wait+Screen /\[x\]/ Sleep 500ms
Enter Sleep 500ms Space Wait+Screen /Attach a file/
Type "gau" Wait+Screen /(?s)Path gau.*▀/ Sleep 1.2s
Enter Wait+Screen /gauge.jpg \(/ Sleep 400ms
Space Wait+Screen /Attach a file/
Type "cond" Wait+Screen /(?s)Path.*cond.*▀/ Sleep 1.2s Tab
Enter Wait+Screen /condenser.jpg \(/ Sleep 400ms
Tab Wait+Screen /What you found/
Type@40ms "Coil was blocked with leaves. Washed it." Sleep 500ms
Ctrl+R Wait+Screen /Ready to submit/ Sleep 2s
Enter Wait+Screen /(?s)Saved on this device · waiting to sync.*Back to the list/ Sleep 2.5s

# The link comes back, slowly. Green means that the server said so.
Type "o" Wait+Screen /On its way/ Sleep 2s
Type "S" Wait+Screen /link is slow/ Sleep 500ms
Type "L" Wait+Screen /uploading/
Wait+Screen@60s /(?s)confirmed +Report.*Nothing waiting/ Sleep 2.5s

# The office cancels a job while it is being done. Both sides are kept.
Type "S" Wait+Screen /fast again/
Type "1" Wait+Screen /Cold room/ Sleep 700ms
Type "L" Wait+Screen /offline/ Sleep 500ms
Down Sleep 300ms
Type "X" Wait+Screen /has cancelled WO-1042/ Sleep 1.5s
Type "r" Wait+Screen /Outcome/ Sleep 400ms
Type "1" Wait+Screen /Space attaches/ Sleep 300ms Enter Wait+Screen /What you found/
Type@40ms "Fitted a new gasket." Sleep 400ms
Ctrl+R Wait+Screen /Ready to submit/ Sleep 700ms
Enter Wait+Screen /Back to the list/ Sleep 1s
Type "L" Wait+Screen /See why/ Sleep 1.5s
Enter Wait+Screen /What the server says now/ Sleep 5s
Type "A" Wait+Screen /Accepted by the office/ Sleep 3s

Hide
Type "q"
Wait
