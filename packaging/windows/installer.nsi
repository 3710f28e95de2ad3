; Installs Tilenoise for this user, into each GIMP 3 profile, and removes it again.
; makensis needs VERSION, FILES (the folder that the zip holds) and OUTPUT.
Target amd64-unicode
Name "Tilenoise ${VERSION}"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define HOME "$LOCALAPPDATA\Programs\Tilenoise"
!define MODULES "$LOCALAPPDATA\gegl-0.4\plug-ins"
!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tilenoise"

Var Folder
Var Profiles

!define MUI_WELCOMEPAGE_TEXT "This installs Tilenoise for you alone, into each GIMP 3 that you \
    have used. It replaces an older Tilenoise, and keeps your own presets.$\n$\nClose GIMP first."
!define MUI_FINISHPAGE_TEXT "Start GIMP, open an image, and choose Filters > Render > Noise > \
    Tileable Noise."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A silent run (/S) shows no box, so the message also goes to standard error.
!macro Refuse MESSAGE
    System::Call "kernel32::GetStdHandle(i -12) p .r9"
    FileWrite $9 "${MESSAGE}$\r$\n"
    MessageBox MB_ICONSTOP "${MESSAGE}" /SD IDOK
    SetErrorLevel 2
    Quit
!macroend

; Calls the function with each profile in $Folder, and counts them in $Profiles.
!macro ForEachProfile FUNCTION
    StrCpy $Profiles 0
    FindFirst $R0 $R1 "$APPDATA\GIMP\3.*"
    ${DoWhile} $R1 != ""
        StrCpy $Folder "$APPDATA\GIMP\$R1"
        !insertmacro VisitProfile ${FUNCTION}
        FindNext $R0 $R1
    ${Loop}
    FindClose $R0

    ReadEnvStr $Folder GIMP3_DIRECTORY
    ${If} $Folder != ""
        ; GIMP takes a relative name to be in the home folder.
        ${GetRoot} $Folder $R1
        ${IfThen} $R1 == "" ${|} StrCpy $Folder "$PROFILE\$Folder" ${|}
        !insertmacro VisitProfile ${FUNCTION}
    ${EndIf}
!macroend

!macro VisitProfile FUNCTION
    ${If} ${FileExists} "$Folder\*.*"
        IntOp $Profiles $Profiles + 1
        Call ${FUNCTION}
    ${EndIf}
!macroend

; Windows cannot replace or remove a program that is running.
!macro CheckNotInUse FILE
    ${If} ${FileExists} "${FILE}"
        FileOpen $0 "${FILE}" a
        ${If} $0 == ""
            !insertmacro Refuse "${FILE} is in use, or read-only. Close GIMP and try again. \
                Nothing was changed."
        ${EndIf}
        FileClose $0
    ${EndIf}
!macroend

; Tries the folder, or the nearest one above it that exists.
!macro CheckWritable FOLDER
    StrCpy $1 "${FOLDER}"
    ${DoUntil} ${FileExists} $1
        ${GetParent} $1 $1
        ${IfThen} $1 == "" ${|} ${Break} ${|}
    ${Loop}
    FileOpen $0 "$1\tilenoise.tmp" w
    ${If} $0 == ""
        !insertmacro Refuse "Cannot write to the folder $1. Nothing was changed."
    ${EndIf}
    FileClose $0
    Delete "$1\tilenoise.tmp"
!macroend

Function CheckProfile
    !insertmacro CheckWritable "$Folder\plug-ins"
    !insertmacro CheckWritable "$Folder\plug-ins\tilenoise"
    !insertmacro CheckNotInUse "$Folder\plug-ins\tilenoise\tilenoise.exe"
FunctionEnd

Function InstallPlugIn
    RMDir /r "$Folder\plug-ins\tilenoise"
    SetOutPath "$Folder\plug-ins"
    File /r "${FILES}/plug-ins/*"
FunctionEnd

Function Check
    !insertmacro ForEachProfile CheckProfile
    ${If} $Profiles > 0
    ${ElseIf} ${FileExists} "$APPDATA\GIMP\2.*"
        !insertmacro Refuse "Only GIMP 2 was found, which is too old. Install GIMP 3, start it \
            once, and try again. Nothing was changed."
    ${Else}
        !insertmacro Refuse "GIMP 3 was not found. Install it, start it once, and try again. \
            Nothing was changed."
    ${EndIf}
    !insertmacro CheckWritable "${MODULES}"
    !insertmacro CheckWritable "${HOME}"
    !insertmacro CheckNotInUse "${MODULES}\tilenoise.dll"
    !insertmacro CheckNotInUse "${HOME}\command\tilenoise.exe"
FunctionEnd

Section
    Call Check
    !insertmacro ForEachProfile InstallPlugIn
    SetOutPath "${MODULES}"
    File "${FILES}/gegl/tilenoise.dll"
    RMDir /r "${HOME}\command"
    RMDir /r "${HOME}\licenses"
    RMDir /r "${HOME}\manual"
    SetOutPath "${HOME}"
    File /r "${FILES}/command" "${FILES}/licenses" "${FILES}/manual"
    WriteUninstaller "${HOME}\uninstall.exe"

    WriteRegStr HKCU "${KEY}" DisplayName "Tilenoise for GIMP"
    WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${KEY}" UninstallString '"${HOME}\uninstall.exe"'
    WriteRegStr HKCU "${KEY}" QuietUninstallString '"${HOME}\uninstall.exe" /S'
    WriteRegDWORD HKCU "${KEY}" NoModify 1
    WriteRegDWORD HKCU "${KEY}" NoRepair 1
SectionEnd

Function un.CheckProfile
    !insertmacro CheckNotInUse "$Folder\plug-ins\tilenoise\tilenoise.exe"
FunctionEnd

Function un.RemovePlugIn
    RMDir /r "$Folder\plug-ins\tilenoise"
FunctionEnd

Section Uninstall
    !insertmacro ForEachProfile un.CheckProfile
    !insertmacro CheckNotInUse "${MODULES}\tilenoise.dll"
    !insertmacro ForEachProfile un.RemovePlugIn
    Delete "${MODULES}\tilenoise.dll"
    RMDir /r "${HOME}\command"
    RMDir /r "${HOME}\licenses"
    RMDir /r "${HOME}\manual"
    Delete "${HOME}\uninstall.exe"
    RMDir "${HOME}"
    DeleteRegKey HKCU "${KEY}"
SectionEnd
