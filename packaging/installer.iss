; The Windows installer. It installs for one user, so it needs no administrator, and it never touches their data folder.
; `python run.py bundle` compiles it and supplies Version.

[Setup]
; Windows recognises an upgrade by this, so it must never change.
AppId=vescheck
AppName=VES Check
AppVersion={#Version}
AppPublisher=The VES Check contributors
PrivilegesRequired=lowest
DefaultDirName={autopf}\VES Check
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
SetupIconFile=..\build\icon.ico
UninstallDisplayIcon={app}\vescheck-desktop.exe
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: desktopicon; Description: "{cm:CreateDesktopIcon}"

[InstallDelete]
; A library left by an older release could be loaded in place of the right one.
Type: filesandordirs; Name: "{app}\_internal"
Type: filesandordirs; Name: "{app}\licences"

[Files]
Source: "..\dist\vescheck\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\VES Check"; Filename: "{app}\vescheck-desktop.exe"
Name: "{autodesktop}\VES Check"; Filename: "{app}\vescheck-desktop.exe"; Tasks: desktopicon

[Run]
Filename: "{app}\vescheck-desktop.exe"; Description: "{cm:LaunchProgram,VES Check}"; Flags: nowait postinstall skipifsilent
